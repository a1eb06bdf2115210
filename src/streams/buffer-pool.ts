import { NO_BYTES } from '../input/bytes.js';
import { allocate } from '../input/output.js';
import { wipe } from '../secrets.js';

/** Buffers that one stream reuses, since allocating memory costs as much as encrypting it. They may hold plaintext. */
export class BufferPool {
  readonly #spares: Uint8Array<ArrayBuffer>[] = [];
  /** The most buffers that were in use at once. The pool keeps no more spares than that. */
  #capacity = 0;

  /** Returns a view of the first `length` bytes of a buffer. It may hold stale data. */
  allocate(length: number): Uint8Array<ArrayBuffer> {
    if (length === 0) return NO_BYTES;
    // The most recently returned buffer is the likeliest to be in a CPU cache.
    const spare = this.#spares.pop();
    if (spare === undefined) this.#capacity++;
    else if (spare.length >= length) return spare.subarray(0, length);
    else wipe(spare);
    return allocate(length);
  }

  /** Takes ownership of the array's whole underlying buffer, even if that did not come from this pool. */
  discard({ buffer }: Uint8Array): void {
    if (buffer.byteLength > 0) this.#spares.push(new Uint8Array(buffer as ArrayBuffer));
    while (this.#spares.length > this.#capacity && this.#spares.length > 0) wipe(this.#spares.shift() as Uint8Array);
  }

  /** Wipes all spare buffers. Any buffer that is discarded later is wiped immediately. */
  wipe(): void {
    this.#capacity = Number.NEGATIVE_INFINITY;
    this.discard(NO_BYTES);
  }
}
