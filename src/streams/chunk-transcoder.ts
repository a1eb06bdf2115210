import { allocate } from '../input/output.js';
import { Chunker } from './chunker.js';
import type { Emit, Transcoder } from './pump.js';

/** One direction of a format whose body is a row of equal chunks and a last one. */
export interface ChunkCodec {
  /** The input length of every chunk but the last. */
  readonly chunkBytes: number;
  /** How much longer a chunk is on the way out; negative when opening. */
  readonly growth: number;
  /** Whether the last chunk may be full and has to be marked, so that a full one waits for what follows. */
  readonly holdsLast?: boolean;
  /** Fills `output`, which is exactly as long as the result, or throws. */
  convert(input: Uint8Array, output: Uint8Array, isLast: boolean): void;
  /** Throws if the stream is not whole, once the last chunk has gone out. */
  checkEnd?(): void;
  destroy(): void;
}

const MAX_CHUNKS_IN_SLICE = 1024;

/** Converts all the chunks that one input completes into one buffer. */
export class ChunkTranscoder implements Transcoder {
  readonly sliceBytes: number;
  readonly #codec: ChunkCodec;
  readonly #chunker: Chunker;

  constructor(codec: ChunkCodec) {
    this.#codec = codec;
    this.#chunker = new Chunker(codec.chunkBytes, codec.holdsLast);
    this.sliceBytes = MAX_CHUNKS_IN_SLICE * codec.chunkBytes;
  }

  update(input: Uint8Array, emit: Emit): void {
    const size = this.#codec.chunkBytes + this.#codec.growth;
    const output = allocate(size * this.#chunker.countWith(input.length));
    let at = 0;
    try {
      this.#chunker.push(input, (chunk) => {
        this.#codec.convert(chunk, output.subarray(at, at + size), false);
        at += size;
      });
    } catch (error) {
      // A copy, so that the reader cannot reach the unwritten rest through `.buffer`.
      emit(output.slice(0, at));
      output.fill(0);
      throw error;
    }
    emit(output);
  }

  finish(emit: Emit): void {
    const last = this.#chunker.rest();
    const output = allocate(Math.max(0, last.length + this.#codec.growth));
    this.#codec.convert(last, output, true);
    emit(output);
    this.#codec.checkEnd?.();
  }

  destroy(): void {
    this.#codec.destroy();
    this.#chunker.wipe();
  }
}
