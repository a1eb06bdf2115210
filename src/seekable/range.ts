// The one way in which a range of plaintext is read: its chunks are piped from the store, and the result is trimmed.
import { Cancellation, whenAborted } from '../input/signal.js';
import { convertChunks } from '../streams/chunks.js';
import type { ChunkCodec } from '../streams/codec.js';
import { type Sink, sinkOf, type Transcoder } from '../streams/pipe.js';
import { withCache } from './chunk-cache.js';
import { pipeRange } from './read-ahead.js';
import { lendRange, type RangeSink, readerOf, type SeekableReader, type SendRange } from './reader.js';
import type { Store } from './store.js';

/** The chunks of an encrypted file, which run to the end of its store. */
export interface StoredChunks {
  readonly store: Store;
  readonly startsAt: number;
  readonly lastIndex: number;
  readonly threadLimit: number;
  /**
   * Returns a codec that opens the chunks of one read. All such codecs share one key, so destroying one destroys all.
   */
  newCodec(): ChunkCodec;
}

/** A sink that drops the first `skipped` bytes, and passes on the next `length` bytes. */
function trimming(sink: RangeSink, skipped: number, length: number): Sink {
  let position = -skipped;
  function write(bytes: Uint8Array<ArrayBuffer>): void {
    const part = bytes.subarray(Math.max(0, -position), Math.max(0, length - position));
    position += bytes.length;
    if (part.length === bytes.length) sink.write(bytes);
    else {
      sink.copy(part);
      sink.discard(bytes);
    }
  }
  return sinkOf(sink, write, sink);
}

/**
 * Authenticates the last chunk, and that it is the last, which proves the size. The reader owns the key, and destroys
 * it.
 */
export function openReader(chunks: StoredChunks, signal: AbortSignal | undefined): Promise<SeekableReader> {
  const { store, startsAt, lastIndex, threadLimit, newCodec } = chunks;
  const { chunkBytes, growth, destroy } = newCodec();
  const lifetime = new Cancellation();
  const plainBytes = chunkBytes + growth;
  const size = store.size - startsAt + (lastIndex + 1) * growth;
  const offsetOf = (index: number): number => Math.min(store.size, startsAt + index * chunkBytes);
  whenAborted(lifetime.signal, destroy);

  /** On damage, this rejects only after the sink has received all the authentic bytes before it. */
  const send: SendRange = ({ start, end }, sink, ownSignal) => {
    const [firstIndex, endIndex] = [Math.floor(start / plainBytes), Math.ceil(end / plainBytes)];
    const stored = { start: offsetOf(firstIndex), end: offsetOf(endIndex) };
    const opening: Transcoder = { run: (pipe) => convertChunks(pipe, newCodec(), firstIndex, endIndex > lastIndex) };
    const trimmed = trimming(sink, start % plainBytes, end - start);
    return pipeRange(store, stored, opening, trimmed, { signal: ownSignal, threadLimit });
  };

  return lifetime.run(async (untilDestroyed) => {
    await lendRange(send, { start: lastIndex * plainBytes, end: size + 1 }, signal ?? untilDestroyed, () => {});
    return readerOf(size, withCache(send, plainBytes, size, untilDestroyed), lifetime);
  });
}
