// A cache for the short reads of one reader. They share their fetches and the most recently used chunks.
import { Cancellation, whenAborted } from '../input/signal.js';
import { BufferPool } from '../streams/buffer-pool.js';
import { runTask, type Task } from '../turns.js';
import { lendRange, type RangeSink, type SendRange } from './reader.js';
import type { Range } from './source.js';

/** A longer read would gain little from the cache, and would push everything else out. */
const MAX_CACHED_READ_BYTES = 256 * 1024;
const CAPACITY_BYTES = 2 ** 20;
/**
 * This is below the capacity by more than one read, so that chunks that were read ahead are still cached when they are
 * needed.
 */
const MAX_AHEAD_BYTES = 512 * 1024;
/**
 * A fetch that no read is waiting for is cancelled within this time. If it stalled, it would keep a connection and the
 * process alive.
 */
const MAX_UNWATCHED_MS = 2000;

/** Consecutive chunks that are fetched together. */
interface Fetch {
  /** The chunks that have not arrived yet. */
  readonly chunks: Chunk[];
  readonly cancellation: Cancellation;
  failure?: { error: unknown };
  /** A read has given up waiting for it, so it may have stalled. The next read that needs it starts it again. */
  isSuspect?: boolean;
}

interface Chunk {
  readonly index: number;
  /** How many reads need this chunk. It is not evicted while there are any. */
  readers: number;
  /** Its plaintext, once it is authenticated. */
  bytes?: Uint8Array | undefined;
  fetch?: Fetch | undefined;
  /** Called when the chunk arrives, or when its fetch ends without it. */
  readonly wakers: (() => void)[];
}

const isMissing = ({ bytes, fetch }: Chunk): boolean => !bytes && !fetch;

function endIfUnwatched({ chunks, cancellation }: Fetch): void {
  if (chunks.every(({ readers }) => readers === 0)) cancellation.cancel();
}

/** Puts a cache in front of `send`, until `lifetime` fires. `chunkBytes` and `size` count plaintext. */
export function withCache(send: SendRange, chunkBytes: number, size: number, lifetime: AbortSignal): SendRange {
  /** The chunks that are needed, being fetched or cached, keyed by index. */
  const known = new Map<number, Chunk>();
  /** Cached chunks that no read needs, oldest first. */
  const idle = new Set<Chunk>();
  const buffers = new BufferPool();
  /** The range covered by the latest sequential reads, each of which started where the previous one ended. */
  let sequence: Range = { start: 0, end: 0 };
  let readsUnderWay = 0;

  function chunkAt(index: number): Chunk {
    const chunk = known.get(index) ?? { index, readers: 0, wakers: [] };
    known.set(index, chunk);
    idle.delete(chunk);
    return chunk;
  }

  function forget(chunk: Chunk): void {
    if (chunk.bytes) buffers.discard(chunk.bytes);
    chunk.bytes = undefined;
    known.delete(chunk.index);
    idle.delete(chunk);
  }

  function retireIfIdle(chunk: Chunk): void {
    if (chunk.readers > 0 || chunk.fetch) return;
    if (chunk.bytes) idle.add(chunk);
    else forget(chunk);
    if (idle.size * chunkBytes > CAPACITY_BYTES) forget(idle.values().next().value as Chunk);
  }

  function settle(chunk: Chunk): void {
    chunk.fetch = undefined;
    for (const wake of chunk.wakers.splice(0)) wake();
    retireIfIdle(chunk);
  }

  function startFetch(chunks: Chunk[]): void {
    const cancellation = new Cancellation(lifetime);
    const fetch: Fetch = { chunks, cancellation };
    const timer = setInterval(endIfUnwatched, MAX_UNWATCHED_MS, fetch);
    for (const chunk of chunks) chunk.fetch = fetch;
    cancellation.onRelease(() => {
      clearInterval(timer);
      chunks.forEach(settle);
    });
    function keep(bytes: Uint8Array): void {
      for (let at = 0; at < bytes.length; at += chunkBytes) {
        const chunk = chunks.shift() as Chunk;
        const part = bytes.subarray(at, at + chunkBytes);
        chunk.bytes = buffers.allocate(part.length);
        chunk.bytes.set(part);
        settle(chunk);
      }
    }
    const start = chunks[0].index * chunkBytes;
    lendRange(send, { start, end: Math.min(size, start + chunks.length * chunkBytes) }, cancellation.signal, keep)
      .catch((error) => {
        if (!cancellation.signal.aborted) fetch.failure = { error };
      })
      .then(() => cancellation.release());
  }

  /** Starts one fetch for each group of consecutive missing chunks. */
  function fetchMissing(chunks: readonly Chunk[]): void {
    const stretch: Chunk[] = [];
    for (const chunk of [...chunks, undefined]) {
      if (chunk && isMissing(chunk)) stretch.push(chunk);
      else if (stretch.length > 0) startFetch(stretch.splice(0));
    }
  }

  /** Returns the chunks of a range, marks them as needed, and starts fetching the missing ones. */
  function claim({ start, end }: Range): Chunk[] {
    const chunks: Chunk[] = [];
    let index = Math.floor(start / chunkBytes);
    while (index * chunkBytes < end) chunks.push(chunkAt(index++));
    for (const chunk of chunks) chunk.readers++;
    for (const { fetch } of chunks) if (fetch?.isSuspect) fetch.cancellation.cancel();

    // Sequential reads are likely to continue for as many bytes again, so that much is read ahead. Concurrent reads
    // need no read-ahead, since they already keep the source busy.
    const follows = readsUnderWay++ === 0 && start === sequence.end;
    sequence = { start: follows ? sequence.start : start, end };
    const aheadBytes = isMissing(chunks[chunks.length - 1]) ? Math.min(start - sequence.start, MAX_AHEAD_BYTES) : 0;
    const wanted = [...chunks];
    while ((index + 1) * chunkBytes <= Math.min(size, end + aheadBytes) && !known.has(index))
      wanted.push(chunkAt(index++));
    fetchMissing(wanted);
    return chunks;
  }

  function* read(range: Range, sink: RangeSink, signal: AbortSignal): Task<void> {
    const chunks = claim(range);
    // If this read is aborted, only these fetches become suspect. A fetch that replaces one of them has had less time.
    const fetches = chunks.flatMap(({ fetch }) => fetch ?? []);
    try {
      for (const chunk of chunks) {
        while (!chunk.bytes) {
          if (!chunk.fetch) fetchMissing(chunks);
          const fetch = chunk.fetch as Fetch;
          yield new Promise<void>((resolve) => chunk.wakers.push(resolve));
          // A fetch may fail for a chunk that this read does not need. The read then fetches its own chunks again.
          if (fetch.failure && !chunk.bytes && fetch.chunks.every((lost) => chunks.includes(lost)))
            throw fetch.failure.error;
        }
        yield;
        const offset = chunk.index * chunkBytes;
        sink.copy(chunk.bytes.subarray(Math.max(0, range.start - offset), range.end - offset));
      }
    } finally {
      readsUnderWay--;
      for (const chunk of chunks) chunk.readers--;
      chunks.forEach(retireIfIdle);
      for (const fetch of signal.aborted ? fetches : []) {
        fetch.isSuspect = true;
        endIfUnwatched(fetch);
      }
    }
  }

  whenAborted(lifetime, () => {
    known.forEach(forget);
    buffers.wipe();
  });
  return (range, sink, signal) =>
    range.end - range.start > MAX_CACHED_READ_BYTES
      ? send(range, sink, signal)
      : runTask(read(range, sink, signal), signal);
}
