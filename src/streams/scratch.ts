import { allocate } from '../input/output.js';
import { wipe } from '../secrets.js';

const MAX_SPARES = 16;

/** Buffers that one stream uses again and again, since fresh memory costs as much as encrypting it. They may hold plaintext. */
export class Scratch {
  readonly #spares: Uint8Array<ArrayBuffer>[] = [];
  #isWiped = false;

  /** The start of a buffer, which may hold anything. */
  take(length: number): Uint8Array<ArrayBuffer> {
    if (length === 0) return allocate(0);
    // The last one back is likeliest to be in a cache.
    for (let i = this.#spares.length - 1; i >= 0; i--) {
      if (this.#spares[i].length >= length) return this.#spares.splice(i, 1)[0].subarray(0, length);
    }
    return allocate(length);
  }

  /** Takes the array's whole buffer, wherever it came from. */
  giveBack({ buffer }: Uint8Array): void {
    this.#spares.push(new Uint8Array(buffer as ArrayBuffer));
    this.#keep(this.#isWiped ? 0 : MAX_SPARES);
  }

  /** What is given back later is wiped at once. */
  wipe(): void {
    this.#isWiped = true;
    this.#keep(0);
  }

  #keep(count: number): void {
    while (this.#spares.length > count) wipe(this.#spares.shift() as Uint8Array);
  }
}
