import type { Run } from '../engine/operations/run.js';
import { NO_BYTES } from '../input/bytes.js';
import type { BufferPool } from './buffer-pool.js';
import type { ChunkCodec } from './codec.js';
import { SLICE_BYTES } from './input.js';

/** Bounds the work in a slice where chunks are tiny. */
const MAX_CHUNKS_IN_SLICE = 1024;

/**
 * A run from the chunker. If `isBorrowed`, its input is someone else's memory. Otherwise the input is a pooled buffer,
 * which the run's consumer must return to the pool.
 */
export type CutRun = Run & { readonly isBorrowed: boolean };

/** Cuts a byte stream into runs of whole chunks. It keeps a copy of the bytes that are not in a run yet. */
export class Chunker {
  /** The index of the first chunk that is not in a run yet. */
  index: number;
  keptBytes = 0;
  readonly #codec: ChunkCodec;
  readonly #buffers: BufferPool;
  #buffer: Uint8Array = NO_BYTES;

  constructor(codec: ChunkCodec, firstIndex: number, buffers: BufferPool) {
    this.#codec = codec;
    this.index = firstIndex;
    this.#buffers = buffers;
  }

  /** The best length for the next `push`. It ends on a chunk boundary, so that few bytes have to be copied and kept. */
  get sliceBytes(): number {
    const { chunkBytes } = this.#codec;
    if (chunkBytes > SLICE_BYTES) return SLICE_BYTES;
    const chunks = Math.min(Math.ceil(SLICE_BYTES / chunkBytes), MAX_CHUNKS_IN_SLICE);
    return chunks * chunkBytes - (this.keptBytes % chunkBytes);
  }

  /**
   * Returns the runs that `input` completes, each of `runBytes` rounded up to whole chunks. If `runBytes` is 0, it
   * returns every whole chunk, and borrows those that are entirely inside `input` instead of copying them. `continues`
   * means that more input is certain to follow.
   */
  push(input: Uint8Array, runBytes: number, continues: boolean): CutRun[] {
    const { chunkBytes } = this.#codec;
    const fullRun = chunkBytes * Math.max(1, Math.ceil(runBytes / chunkBytes));
    const runs: CutRun[] = [];
    let rest = input;
    for (let ready = this.#ready(rest, continues); ready >= fullRun; ready = this.#ready(rest, continues)) {
      const borrows = runBytes === 0 && this.keptBytes === 0;
      const part = rest.subarray(0, borrows ? ready : fullRun - this.keptBytes);
      if (!borrows) this.#keep(part, fullRun);
      runs.push(this.#cut(borrows ? part : this.#giveAway(fullRun), borrows));
      rest = rest.subarray(part.length);
    }
    // Until the first chunk is complete, the buffer grows with the data, since a secretstream's chunk size can be a
    // gigabyte.
    this.#keep(rest, this.index > 0 ? fullRun : Math.min(fullRun, 2 * (this.keptBytes + rest.length)));
    return runs;
  }

  /** Returns the whole chunks among the kept bytes, as a short run. */
  flush(): CutRun[] {
    const ready = this.#ready(NO_BYTES, false);
    return ready > 0 ? [this.#cut(this.#giveAway(ready), false)] : [];
  }

  /** Returns the stream's last run: the bytes that remain after `flush` at the end of the input. */
  last(): CutRun {
    return { index: this.index, input: this.#buffer.subarray(0, this.keptBytes), endsStream: true, isBorrowed: true };
  }

  /** Skips chunks that were converted elsewhere. The first of them starts with the kept bytes. */
  skip(chunks: number): void {
    this.index += chunks;
    if (chunks > 0) this.keptBytes = 0;
  }

  destroy(): void {
    this.#buffers.discard(this.#buffer);
  }

  /** How much of the kept bytes and `input` is whole chunks that are known not to be the last. */
  #ready(input: Uint8Array, continues: boolean): number {
    const length = this.keptBytes + input.length - (this.#codec.holdsLast && !continues ? 1 : 0);
    return length - (length % this.#codec.chunkBytes);
  }

  #cut(input: Uint8Array, isBorrowed: boolean): CutRun {
    const { index } = this;
    this.index += input.length / this.#codec.chunkBytes;
    return { index, input, endsStream: false, isBorrowed };
  }

  #keep(bytes: Uint8Array, capacity: number): void {
    const old = this.#buffer;
    if (this.keptBytes + bytes.length > old.length) {
      this.#buffer = this.#buffers.allocate(capacity);
      this.#buffer.set(old.subarray(0, this.keptBytes));
      this.#buffers.discard(old);
    }
    this.#buffer.set(bytes, this.keptBytes);
    this.keptBytes += bytes.length;
  }

  /** Gives the first `count` kept bytes away with their buffer, and keeps the rest in another. */
  #giveAway(count: number): Uint8Array {
    const old = this.#buffer;
    const rest = old.subarray(count, this.keptBytes);
    this.#buffer = NO_BYTES;
    this.keptBytes = 0;
    this.#keep(rest, old.length);
    return old.subarray(0, count);
  }
}
