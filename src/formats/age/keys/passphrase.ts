import { isUint8Array } from '../../../input/bytes.js';
import { describe, invalid } from '../../../input/describe.js';
import { asUtf8 } from '../../../input/text.js';
import { Secrets } from '../../../secrets.js';
import { type Task, waitFor } from '../../../turns.js';

/** The text, or a function that is called only if it is needed. A function may give bytes, for a passphrase that is not UTF-8. */
export type PassphraseSource = string | (() => string | Uint8Array | PromiseLike<string | Uint8Array>);

/** A checked copy of a passphrase, or the way to get one. */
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
