import { allocate } from '../input/output.js';
import { wipe } from '../secrets.js';
import type { Task } from '../turns.js';
import type { Sink } from './pipe.js';

const COPY_SLICE_BYTES = 2 ** 20;

/** Has a transcoder write straight into the one array that is its result. */
export class ArraySink implements Sink {
  readonly discard = wipe;
  readonly #mostBytes: () => number;
  #bytes: Uint8Array<ArrayBuffer> | undefined;
  #exact: Uint8Array | undefined;
  #written = 0;
  #reserved = 0;

  /** `mostBytes` bounds the result. It is asked when the first bytes come, and so after a header has been read. */
  constructor(mostBytes: () => number) {
    this.#mostBytes = mostBytes;
  }

  allocate(length: number): Uint8Array<ArrayBuffer> {
    const start = Math.max(this.#reserved, this.#written);
    this.#reserved = start + length;
    return this.#array.subarray(start, this.#reserved);
  }

  write(bytes: Uint8Array<ArrayBuffer>): void {
    if (bytes.buffer !== this.#array.buffer) {
      this.#array.set(bytes, this.#written);
      wipe(bytes);
    }
    this.#written += bytes.length;
  }

  /** After a failure. A run that is still out wipes its own part when it is back. */
  wipe(): void {
    if (this.#bytes) wipe(this.#bytes.subarray(0, this.#written));
    if (this.#exact) wipe(this.#exact);
  }

  /** Copies only if the bound was not exact. */
  *result(): Task<Uint8Array<ArrayBuffer>> {
    const draft = this.#array;
    if (this.#written === draft.length) return draft;
    const exact = allocate(this.#written);
    this.#exact = exact;
    for (let at = 0; at < exact.length; at += COPY_SLICE_BYTES) {
      const slice = draft.subarray(at, Math.min(exact.length, at + COPY_SLICE_BYTES));
      exact.set(slice, at);
      wipe(slice);
      yield;
    }
    return exact;
  }

  get #array(): Uint8Array<ArrayBuffer> {
    this.#bytes ??= allocate(this.#mostBytes());
    return this.#bytes;
  }
}
