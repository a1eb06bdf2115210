import { describe, invalid } from '../../../input/describe.js';
import { asUtf8 } from '../../../input/text.js';
import { Secrets } from '../../../secrets.js';
import { type Task, waitFor } from '../../../turns.js';

/** The text, or a function that is called only if the text is needed. */
export type PassphraseSource = string | (() => string | PromiseLike<string>);

/** A checked copy of a passphrase, or the way to get one. */
export class Passphrase {
  readonly #secrets = new Secrets();
  #value: Uint8Array | (() => unknown);

  constructor(value: unknown, mayAsk: boolean) {
    this.#value = mayAsk && typeof value === 'function' ? () => value() : this.#copy(value);
  }

  *bytes(): Task<Uint8Array> {
    if (typeof this.#value === 'function') this.#value = this.#copy(yield* waitFor(this.#value()));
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
