// The one way in which a range of plaintext is read: its chunks are piped from the store, and the result is trimmed.
import { throwIfAborted } from '../input/signal.js';
import { convertChunks } from '../streams/chunks.js';
import type { ChunkCodec } from '../streams/codec.js';
import type { Sink } from '../streams/pipe.js';
import { ChunkCache, MAX_CACHED_READ_BYTES } from './chunk-cache.js';
import { pipeRange } from './read-ahead.js';
import { lendRange, type RangeSink, readerOf, type SeekableReader } from './reader.js';
import type { Range } from './source.js';
import type { Store } from './store.js';

/** The chunks of an encrypted file, which run to the end of its store. */
export interface StoredChunks {
  readonly store: Store;
  readonly startsAt: number;
  readonly lastIndex: number;
  readonly threadLimit: number;
  /** Opens the chunks of one read. All its results share one key, which any of them can destroy. */
  codec(): ChunkCodec;
}

/** Passes on `length` bytes, after the first `skipped`. */
function trimming(sink: RangeSink, skipped: number, length: number): Sink {
  let position = -skipped;
  return {
    hasReader: sink.hasReader,
    allocate: (count) => sink.allocate(count),
    discard: (bytes) => sink.discard(bytes),
    room: () => sink.room?.(),
    write(bytes) {
      const part = bytes.subarray(Math.max(0, -position), Math.max(0, length - position));
      position += bytes.length;
      if (part.length === bytes.length) return sink.write(bytes);
      sink.copy(part);
      sink.discard(bytes);
    },
  };
}

/** Rejects only after the sink has had all that is authentic. */
function openRange(chunks: StoredChunks, { start, end }: Range, sink: RangeSink, signal?: AbortSignal): Promise<void> {
  const [{ store, startsAt, lastIndex, threadLimit }, codec] = [chunks, chunks.codec()];
  const [{ chunkBytes }, plainBytes] = [codec, codec.chunkBytes + codec.growth];
  const [firstIndex, endIndex] = [Math.floor(start / plainBytes), Math.ceil(end / plainBytes)];
  const offsetOf = (index: number): number => Math.min(store.size, startsAt + index * chunkBytes);
  return pipeRange(
    { store, chunkBytes, start: offsetOf(firstIndex), end: offsetOf(endIndex) },
    (pipe) => convertChunks(pipe, codec, firstIndex, endIndex > lastIndex),
    trimming(sink, start % plainBytes, end - start),
    { signal, threadLimit },
  );
}

/** Authenticates the last chunk as the last, which vouches for the size. It takes charge of the key. */
export async function openReader(chunks: StoredChunks, signal: AbortSignal | undefined): Promise<SeekableReader> {
  const [{ store, startsAt, lastIndex }, codec] = [chunks, chunks.codec()];
  const [plainBytes, sendUncached] = [codec.chunkBytes + codec.growth, openRange.bind(undefined, chunks)];
  try {
    throwIfAborted(signal);
    await lendRange(sendUncached, { start: lastIndex * plainBytes, end: lastIndex * plainBytes + 1 }, signal, () => {});
    const size = store.size - startsAt + (lastIndex + 1) * codec.growth;
    const cache = new ChunkCache(sendUncached, plainBytes, size);
    return readerOf({
      size,
      shortReadBytes: MAX_CACHED_READ_BYTES,
      send: (range, ...rest) =>
        range.end - range.start > MAX_CACHED_READ_BYTES ? sendUncached(range, ...rest) : cache.send(range, ...rest),
      destroy(reason) {
        cache.destroy(reason);
        codec.destroy();
      },
    });
  } catch (error) {
    codec.destroy();
    throw error;
  }
}
