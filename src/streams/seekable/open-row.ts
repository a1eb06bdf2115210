import { TAG_BYTES } from '../../engine/engine.js';
import { throwIfAborted } from '../../input/signal.js';
import { ChunkCache, MAX_CACHED_READ_BYTES } from './chunk-cache.js';
import { type ChunkRow, openRange, type StoredRow } from './range.js';
import { type Ranges, readerOf, type SeekableReader } from './reader.js';
import { Slots } from './slots.js';
import type { Store } from './source.js';

function plaintextOf(row: StoredRow): Ranges {
  const size = row.store.size - row.startsAt - (row.lastIndex + 1) * TAG_BYTES;
  const cache = new ChunkCache(row, size);
  return {
    size,
    shortReadBytes: MAX_CACHED_READ_BYTES,
    send: (range, signal, receiver) =>
      range.end - range.start > MAX_CACHED_READ_BYTES
        ? openRange(row, range, signal, receiver)
        : cache.read(range, signal, receiver),
    destroy(reason) {
      cache.destroy(reason);
      row.destroy();
    },
  };
}

/** Authenticates the last chunk as the last, which vouches for the size. Takes charge of `row`. */
export async function openRow(store: Store, row: ChunkRow, signal: AbortSignal | undefined): Promise<SeekableReader> {
  try {
    const start = row.lastIndex * row.chunkBytes;
    const stored = { ...row, store, slots: new Slots() };
    throwIfAborted(signal);
    await openRange(stored, { start, end: start + 1 }, signal, { copy() {} });
    return readerOf(plaintextOf(stored));
  } catch (error) {
    row.destroy();
    throw error;
  }
}
