// Seals a source by segments: stretches of chunks that are held back until all of their tags are known.
import { BufferPool } from '../../streams/buffer-pool.js';
import { convertChunks } from '../../streams/chunks.js';
import type { ChunkCodec } from '../../streams/codec.js';
import type { PipeOptions, Sink, Transcoder } from '../../streams/pipe.js';
import { pipeRange } from '../read-ahead.js';
import type { Range } from '../source.js';
import type { Store } from '../store.js';

/** Of plaintext. It is part of the token's format. */
export const SEGMENT_BYTES = 262144;

/** A source of plaintext, and the chunks that it becomes. */
export interface Sealing {
  readonly store: Store;
  /** It serves every read, so none destroys it. */
  readonly codec: ChunkCodec;
  readonly lastIndex: number;
}

export const chunksInSegment = ({ codec }: Sealing): number => SEGMENT_BYTES / codec.chunkBytes;

export const segmentCount = (sealing: Sealing): number => Math.floor(sealing.lastIndex / chunksInSegment(sealing)) + 1;

/**
 * Seals the segments whose numbers are in the range, and lends each to `take` as its chunks. Nothing of them may get out
 * unless their content is known to be the first: they may share their nonces with chunks that did. So they are wiped.
 */
export async function sealSegments(
  sealing: Sealing,
  { start, end }: Range,
  take: (segment: number, chunks: readonly Uint8Array[]) => void,
  pace: Pick<Sink, 'room' | 'hasReader'>,
  options: PipeOptions,
): Promise<void> {
  const { store, lastIndex } = sealing;
  const [full, reachesEnd] = [chunksInSegment(sealing), end === segmentCount(sealing)];
  // A range that stops short of the end has no last chunk to hold back.
  const codec = { ...sealing.codec, holdsLast: reachesEnd && Boolean(sealing.codec.holdsLast) };
  const [{ chunkBytes }, sealedBytes] = [codec, codec.chunkBytes + codec.growth];
  const range = { store, chunkBytes, start: start * SEGMENT_BYTES, end: Math.min(store.size, end * SEGMENT_BYTES) };
  const run: Transcoder['run'] = (pipe) => convertChunks(pipe, codec, start * full, reachesEnd);
  /** Of the segment that is not complete yet, and the buffers that they lie in. */
  const [chunks, held]: Uint8Array[][] = [[], []];
  const buffers = new BufferPool();
  const discard = (bytes: Uint8Array): void => buffers.giveBack(bytes);
  let segment = start;

  function write(bytes: Uint8Array): void {
    held.push(bytes);
    for (let at = 0; at < bytes.length; at += sealedBytes) {
      const count = chunks.push(bytes.subarray(at, at + sealedBytes));
      if (count < full && segment * full + count <= lastIndex) continue;
      take(segment++, chunks.splice(0));
      held.splice(0, held.length - Number(at + sealedBytes < bytes.length)).forEach(discard);
    }
  }
  try {
    const sink = {
      allocate: (length: number) => buffers.take(length),
      write,
      discard,
      room: () => pace.room?.(),
      hasReader: pace.hasReader,
    };
    await pipeRange(range, run, sink, options);
  } finally {
    held.forEach(discard);
    buffers.wipe();
  }
}
