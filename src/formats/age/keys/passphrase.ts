import { isUint8Array } from '../../../input/bytes.js';
import { describe, invalid } from '../../../input/describe.js';
import { asUtf8 } from '../../../input/text.js';
import { Secrets } from '../../../secrets.js';
import { type Task, waitFor } from '../../../turns.js';

/**
 * A passphrase, or a function that returns or promises one. The function is called only if the passphrase is needed, so
 * it can prompt the user.
 *
 * Text is encoded as UTF-8, and never trimmed or normalised. A function may return bytes instead, for a passphrase that
 * is not UTF-8. An empty passphrase is refused with `INVALID_ARGUMENT`.
 */
export type PassphraseSource = string | (() => string | Uint8Array | PromiseLike<string | Uint8Array>);

/** Holds a checked copy of a passphrase, or the function that will be asked for it. */
export class Passphrase {
  readonly #secrets = new Secrets();
  #value: Uint8Array | (() => unknown);

  constructor(value: unknown, mayAsk: boolean) {
    this.#value = mayAsk && typeof value === 'function' ? () => value() : this.#copy(value);
  }

  *bytes(): Task<Uint8Array> {
    if (typeof this.#value === 'function') {
      const answer = yield* waitFor(this.#value());
      this.#value = isUint8Array(answer) && answer.length > 0 ? this.#secrets.copy(answer) : this.#copy(answer);
    }
    this.#secrets.check();
    return this.#value;
  }

  destroy(): void {
    this.#secrets.wipe();
  }

  #copy(text: unknown): Uint8Array {
    if (typeof text === 'string' && text !== '') return this.#secrets.hold(asUtf8('passphrase', text));
    throw invalid('passphrase', 'a string that is not empty', text === '' ? 'an empty one' : describe(text));
  }
}
