import { withBuffers } from '../streams/buffer-pool.js';
import type { Sink } from '../streams/pipe.js';
import type { Range } from './source.js';

/** A sink that can also take bytes which stay their owner's, such as a part of a chunk. */
export interface RangeSink extends Sink {
  copy(bytes: Uint8Array): void;
}

/** Sends a range that is not empty to a sink. */
export type SendRange = (range: Range, sink: RangeSink, signal: AbortSignal | undefined) => Promise<void>;

/** Runs `work` with a sink that lends all its bytes to `use`, in buffers that are used again and wiped at the end. */
export function lendingTo(use: (bytes: Uint8Array) => void, work: (sink: RangeSink) => Promise<void>): Promise<void> {
  return withBuffers(({ allocate, discard }) => {
    function write(bytes: Uint8Array): void {
      use(bytes);
      discard(bytes);
    }
    return work({ allocate, write, discard, copy: use });
  });
}
