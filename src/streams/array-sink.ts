import { allocate } from '../input/output.js';
import { wipe } from '../secrets.js';
import type { Task } from '../turns.js';
import type { Sink } from './pipe.js';

const COPY_SLICE_BYTES = 2 ** 20;

/**
 * Moves the parts into one array, and empties the list. If the task is cancelled, the caller must wipe the parts that
 * are still in the list.
 */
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

/** A sink that lets a transcoder write directly into the single array that will be returned. */
export class ArraySink implements Sink {
  readonly discard = wipe;
  readonly #mostBytes: () => number;
  #bytes: Uint8Array<ArrayBuffer> | undefined;
  #written = 0;
  #reserved = 0;

  /**
   * `mostBytes` returns an upper bound on the result's length. It is called when the first output arrives, so any
   * header has been read by then.
   */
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

  /** Wipes the output after a failure. A run that is still in flight wipes its own part when it returns. */
  wipe(): void {
    if (this.#bytes) wipe(this.#bytes.subarray(0, this.#written));
  }

  /** Returns the output. It makes a copy only if the output is shorter than the upper bound. */
  *result(): Task<Uint8Array<ArrayBuffer>> {
    const draft = this.#array;
    return this.#written === draft.length ? draft : yield* moveTogether([draft.subarray(0, this.#written)]);
  }

  get #array(): Uint8Array<ArrayBuffer> {
    this.#bytes ??= allocate(this.#mostBytes());
    return this.#bytes;
  }
}
