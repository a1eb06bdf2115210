import { NO_BYTES } from '../input/bytes.js';
import { allocate } from '../input/output.js';
import { wipe } from '../secrets.js';

/** Buffers that one stream uses again and again, since fresh memory costs as much as encrypting it. They may hold plaintext. */
export class BufferPool {
  readonly #spares: Uint8Array<ArrayBuffer>[] = [];
  /** The most buffers that were in use at once. It keeps no more than that. */
  #capacity = 0;

  /** The start of a buffer, which may hold anything. */
  allocate(length: number): Uint8Array<ArrayBuffer> {
    if (length === 0) return NO_BYTES;
    // The last one back is likeliest to be in a cache.
    const spare = this.#spares.pop();
    if (spare === undefined) this.#capacity++;
    else if (spare.length >= length) return spare.subarray(0, length);
    else wipe(spare);
    return allocate(length);
  }

  /** Takes the array's whole buffer, wherever it came from. */
  discard({ buffer }: Uint8Array): void {
    if (buffer.byteLength > 0) this.#spares.push(new Uint8Array(buffer as ArrayBuffer));
    while (this.#spares.length > this.#capacity && this.#spares.length > 0) wipe(this.#spares.shift() as Uint8Array);
  }

  /** A buffer that is given back later is wiped at once. */
  wipe(): void {
    this.#capacity = Number.NEGATIVE_INFINITY;
    this.discard(NO_BYTES);
  }
}
