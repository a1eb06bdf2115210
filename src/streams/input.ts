import { asUnshrunk, NO_BYTES } from '../input/bytes.js';
import type { Task } from '../turns.js';

/**
 * A large piece is processed in slices of about this size. Between slices, the task applies backpressure and checks
 * whether the event loop needs a turn.
 */
export const SLICE_BYTES = 128 * 1024;

/** A transcoder's view of its source: `fill` waits for bytes, and `take` gives some of them. It reports the progress. */
export class Input {
  /** How many bytes have been taken. */
  position = 0;
  readonly #nextPiece: () => Task<Uint8Array | undefined>;
  readonly #onProgress: ((bytes: number) => void) | undefined;
  #piece: Uint8Array | undefined = NO_BYTES;
  /** Where the piece starts and ends in the input. */
  #start = 0;
  #end = 0;
  #reported = 0;

  constructor(nextPiece: () => Task<Uint8Array | undefined>, onProgress?: (bytes: number) => void) {
    this.#nextPiece = nextPiece;
    this.#onProgress = onProgress;
  }

  /** Whether more bytes can be taken without waiting. */
  get hasMore(): boolean {
    return this.position < this.#end;
  }

  /** Waits until there are bytes to take. Returns false at the end of the input. */
  *fill(): Task<boolean> {
    if (!this.hasMore || this.position - this.#reported >= SLICE_BYTES) this.#report();
    if (this.hasMore) yield;
    while (!this.hasMore && this.#piece) {
      this.#piece = yield* this.#nextPiece();
      this.#start = this.position;
      this.#end = this.position + (this.#piece?.length ?? 0);
    }
    return this.hasMore;
  }

  /** The bytes may be the user's, so they must be used or copied before the task next yields. */
  take(most = SLICE_BYTES): Uint8Array {
    const piece = asUnshrunk('chunk', this.#piece, this.#end - this.#start);
    const from = this.position - this.#start;
    this.position = Math.min(this.position + most, this.#end);
    return piece.subarray(from, this.position - this.#start);
  }

  /** Puts back the last `count` bytes that were taken from the present piece. */
  unread(count: number): void {
    this.position -= count;
  }

  /** A copy of the next `length` bytes, or of fewer if the input ends first. */
  *read(length: number): Task<Uint8Array> {
    const bytes = new Uint8Array(length);
    const start = this.position;
    for (let at = 0; at < length && (yield* this.fill()); at = this.position - start) {
      bytes.set(this.take(length - at), at);
    }
    return bytes.subarray(0, this.position - start);
  }

  /** Drops the present piece, after a shortcut has moved the source on to `position`. */
  skipTo(position: number): void {
    this.position = this.#end = position;
    this.#report();
  }

  #report(): void {
    if (this.position <= this.#reported) return;
    this.#reported = this.position;
    this.#onProgress?.call(undefined, this.position);
  }
}
