import { allocate } from '../input/output.js';
import { wipe } from '../secrets.js';
import type { Task } from '../turns.js';
import type { Sink } from './pipe.js';

const COPY_SLICE_BYTES = 2 ** 20;

/** Moves the parts into one array, and leaves their list empty. If it is cancelled, the caller wipes those that are left. */
export function* moveTogether(parts: Uint8Array[]): Task<Uint8Array<ArrayBuffer>> {
  const whole = allocate(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  try {
    for (parts.reverse(); parts.length > 0; parts.pop()) {
      for (let rest = parts[parts.length - 1]; rest.length > 0; rest = rest.subarray(COPY_SLICE_BYTES)) {
        yield;
        const slice = rest.subarray(0, COPY_SLICE_BYTES);
        whole.set(slice, at);
        at += slice.length;
        wipe(slice);
      }
    }
    return whole;
  } finally {
    if (at < whole.length) wipe(whole.subarray(0, at));
  }
}

/** Has a transcoder write straight into the one array that is its result. */
export class ArraySink implements Sink {
  readonly discard = wipe;
  readonly #mostBytes: () => number;
  #bytes: Uint8Array<ArrayBuffer> | undefined;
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
  }

  /** Copies only if the bound was not exact. */
  *result(): Task<Uint8Array<ArrayBuffer>> {
    const draft = this.#array;
    return this.#written === draft.length ? draft : yield* moveTogether([draft.subarray(0, this.#written)]);
  }

  get #array(): Uint8Array<ArrayBuffer> {
    this.#bytes ??= allocate(this.#mostBytes());
    return this.#bytes;
  }
}
