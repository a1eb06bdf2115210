import { allocate } from '../input/output.js';

/** Regroups input of any lengths into chunks of one size. It copies only a chunk that it cannot pass on at once. */
export class Chunker {
  readonly #pending: Uint8Array;
  readonly #lookAhead: number;
  #filled = 0;

  /** With `holdsLast`, a full chunk waits until a byte follows it. */
  constructor(size: number, holdsLast = false) {
    this.#pending = allocate(size);
    this.#lookAhead = holdsLast ? 1 : 0;
  }

  /** How many chunks `length` more bytes will complete. */
  countWith(length: number): number {
    return Math.floor(Math.max(0, this.#filled + length - this.#lookAhead) / this.#pending.length);
  }

  /** `take` may not keep its chunk. */
  push(input: Uint8Array, take: (chunk: Uint8Array) => void): void {
    const size = this.#pending.length;
    let count = this.countWith(input.length);
    let at = 0;
    if (count > 0 && this.#filled > 0) {
      at = size - this.#filled;
      if (at > 0) this.#pending.set(input.subarray(0, at), this.#filled);
      this.#filled = 0;
      count--;
      take(this.#pending);
    }
    for (; count > 0; count--, at += size) take(input.subarray(at, at + size));
    this.#pending.set(at === 0 ? input : input.subarray(at), this.#filled);
    this.#filled += input.length - at;
  }

  /** What has not been passed on. */
  rest(): Uint8Array {
    return this.#pending.subarray(0, this.#filled);
  }

  wipe(): void {
    this.#pending.fill(0);
  }
}
