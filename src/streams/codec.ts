import type { ChunkKey } from '../engine/chunk-key.js';
import type { Run } from '../engine/operations/run.js';

/** Why a run stopped, and how many of its chunks came out right before that. */
export interface Fault {
  readonly goodChunks: number;
  readonly error: Error;
}

/** A format's rules for its chunks, in one direction. All chunks but the last have the same length. */
export interface ChunkCodec {
  /** The input length of every chunk but the last. */
  readonly chunkBytes: number;
  /** How many bytes longer a chunk's output is than its input. It is negative when opening. */
  readonly growth: number;
  /**
   * Whether the last chunk can be full and must be marked as last. A full chunk is then held back until it is known
   * whether more input follows.
   */
  readonly holdsLast?: boolean;
  /** Set if the chunks do not depend on each other, so that an executor can convert them. */
  readonly key?: ChunkKey;
  /**
   * False if `convert` would refuse these chunks whatever their tags, for example because they follow the last chunk.
   */
  allows?(index: number, count: number): boolean;
  /**
   * Fills `output`, which is exactly as long as the result, on the calling thread. A run that ends the stream is
   * what was left over: at most one chunk, and perhaps nothing.
   */
  convert(run: Run, output: Uint8Array): Fault | undefined;
  destroy(): void;
}
