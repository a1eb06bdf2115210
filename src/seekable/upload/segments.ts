// Seals a source by segments: stretches of chunks that are held back until all of their tags are known.
import { BufferPool } from '../../streams/buffer-pool.js';
import { convertChunks } from '../../streams/chunks.js';
import type { ChunkCodec } from '../../streams/codec.js';
import { type PipeOptions, type Sink, sinkOf, type Transcoder } from '../../streams/pipe.js';
import { pipeRange } from '../read-ahead.js';
import type { Range } from '../source.js';
import type { Store } from '../store.js';

/** The plaintext length of a segment. It is part of the token's format. */
export const SEGMENT_BYTES = 262144;

/**
 * Seals the segments numbered from `start` up to `end`, and passes each one's chunks to `take`, which must not keep
 * them. The backpressure of `next` applies. The chunks are wiped afterwards, because they may share their nonces with
 * chunks that were already sent. If `reachesEnd` is false, no chunk is sealed as the last.
 */
export async function sealSegments(
  { store, codec }: { store: Store; codec: ChunkCodec },
  { start, end, reachesEnd }: Range & { reachesEnd: boolean },
  take: (segment: number, chunks: readonly Uint8Array[]) => void,
  options: PipeOptions,
  next?: Sink,
): Promise<void> {
  const chunksInSegment = SEGMENT_BYTES / codec.chunkBytes;
  const sealedBytes = codec.chunkBytes + codec.growth;
  const ownCodec = reachesEnd ? codec : { ...codec, holdsLast: false };
  const sealing: Transcoder = { run: (pipe) => convertChunks(pipe, ownCodec, start * chunksInSegment, reachesEnd) };
  /** The chunks of the incomplete segment, and the buffers that hold them. */
  const [chunks, held]: Uint8Array[][] = [[], []];
  const buffers = new BufferPool();
  let segment = start;

  function write(bytes: Uint8Array): void {
    held.push(bytes);
    for (let at = 0; at < bytes.length; at += sealedBytes) {
      if (chunks.push(bytes.subarray(at, at + sealedBytes)) < chunksInSegment) continue;
      take(segment++, chunks.splice(0));
      for (const done of held.splice(0, held.length - 1)) buffers.discard(done);
    }
  }
  try {
    const plaintext = { start: start * SEGMENT_BYTES, end: Math.min(store.size, end * SEGMENT_BYTES) };
    await pipeRange(store, plaintext, sealing, sinkOf(buffers, write, next), options);
    if (chunks.length > 0) take(segment, chunks);
  } finally {
    for (const done of held) buffers.discard(done);
    buffers.wipe();
  }
}
