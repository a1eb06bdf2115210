// The only file that erases memory. test/wiping watches every array that the library makes.
import { SnowmeltError } from './errors.js';

/** For plaintext in a buffer that is about to be dropped or used again. Keys belong in `Secrets`. */
export function wipe(bytes: Uint8Array): void {
  bytes.fill(0);
}

/** Holds the keys of one object or one piece of work, and wipes them together. */
export class Secrets {
  readonly #held: Uint8Array[] = [];
  #isWiped = false;

  /** Takes charge of an array that nobody else will wipe. */
  hold<Bytes extends Uint8Array | undefined>(bytes: Bytes): Bytes {
    if (bytes !== undefined) this.#held.push(bytes);
    return bytes;
  }

  copy(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
    return this.hold(new Uint8Array(bytes));
  }

  /** Call this before using what it holds: a wiped key is all zeros, which is a key too. */
  check(): void {
    if (this.#isWiped) throw new SnowmeltError('DESTROYED', 'This object was destroyed. Make a new one.');
  }

  wipe(): void {
    this.#isWiped = true;
    for (const bytes of this.#held) wipe(bytes);
  }
}

/** Wipes what `work` has held, however it ends. */
export function withSecrets<Result>(work: (secrets: Secrets) => Result): Result {
  const secrets = new Secrets();
  try {
    return work(secrets);
  } finally {
    secrets.wipe();
  }
}
