// The only file that erases memory. test/wiping watches every array that the library makes.
import { SnowmeltError } from './errors.js';

/** Wipes plaintext in a buffer that is about to be dropped or reused. For keys, use `Secrets`. */
export function wipe(bytes: Uint8Array): void {
  bytes.fill(0);
}

/** Holds the keys of one object or one piece of work, and wipes them together. */
export class Secrets {
  readonly #held: Uint8Array[] = [];
  #isWiped = false;

  /** Adds an array that nothing else will wipe, and returns it. */
  hold<Bytes extends Uint8Array | undefined>(bytes: Bytes): Bytes {
    if (bytes !== undefined) this.#held.push(bytes);
    return bytes;
  }

  copy(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
    return this.hold(new Uint8Array(bytes));
  }

  /**
   * Throws once the secrets are wiped. Call it before each use: a wiped key is all zeros, which a cipher would accept.
   */
  check(): void {
    if (this.#isWiped) throw new SnowmeltError('DESTROYED', 'This object was destroyed. Make a new one.');
  }

  wipe(): void {
    this.#isWiped = true;
    for (const bytes of this.#held) wipe(bytes);
  }
}

/** Runs `work`, and then wipes every array that it added to `secrets`, even if it throws. */
export function withSecrets<Result>(work: (secrets: Secrets) => Result): Result {
  const secrets = new Secrets();
  try {
    return work(secrets);
  } finally {
    secrets.wipe();
  }
}
