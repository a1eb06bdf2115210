import { NO_BYTES } from '../input/bytes.js';
import { Scratch } from './scratch.js';

/** Input that a stream has accepted and not yet converted, in memory of its own. That memory follows the data. */
export class Staging {
  length = 0;
  readonly #scratch = new Scratch();
  #buffer: Uint8Array = NO_BYTES;

  get bytes(): Uint8Array {
    return this.#buffer.subarray(0, this.length);
  }

  /** If it has to grow, it grows to `capacity`, or to what is needed if that is more. */
  append(input: Uint8Array, capacity: number): void {
    if (input.length === 0) return;
    const needed = this.length + input.length;
    if (this.#buffer.length < needed) this.#retire(this.#moveOn(0, Math.max(needed, capacity)));
    this.#buffer.set(input, this.length);
    this.length = needed;
  }

  /** Forgets the first `count` bytes. */
  skip(count: number): void {
    if (count < this.length) this.#buffer.copyWithin(0, count, this.length);
    this.length -= count;
  }

  /** Gives the first `count` bytes away with their buffer, which must come back through `giveBack`. */
  giveAway(count: number): Uint8Array {
    return this.#moveOn(count, count === this.length ? 0 : this.#buffer.length).subarray(0, count);
  }

  giveBack(bytes: Uint8Array): void {
    this.#scratch.giveBack(bytes);
  }

  wipe(): void {
    this.#retire(this.#moveOn(this.length, 0));
    this.#scratch.wipe();
  }

  /** Goes on in another buffer, with the bytes from `start` on. Returns the old one. */
  #moveOn(start: number, capacity: number): Uint8Array {
    const old = this.#buffer;
    this.#buffer = capacity === 0 ? NO_BYTES : this.#scratch.take(capacity);
    if (start < this.length) this.#buffer.set(old.subarray(start, this.length));
    this.length -= start;
    return old;
  }

  #retire(buffer: Uint8Array): void {
    if (buffer.length > 0) this.giveBack(buffer);
  }
}
