// Short reads of one reader, which share their fetches and the latest chunks.
import { Cancellation, throwIfAborted, whenAborted } from '../input/signal.js';
import { BufferPool } from '../streams/buffer-pool.js';
import { pauseIfDue } from '../turns.js';
import { lendRange, type RangeSink, type SendRange } from './reader.js';
import type { Range } from './source.js';

/** A longer read would gain little from the cache, and would push everything else out. */
export const MAX_CACHED_READ_BYTES = 256 * 1024;
const CAPACITY_BYTES = 2 ** 20;
/** Under the capacity by more than one read, so that what was read ahead is still there when it is wanted. */
const MAX_AHEAD_BYTES = 512 * 1024;
/** A fetch that no read is waiting for gets this long. If it stalled, it would keep a connection and the process alive. */
const MAX_UNWATCHED_MS = 2000;

/** Consecutive chunks that are fetched together. */
interface Fetch {
  /** Those that have not come yet. */
  readonly chunks: Chunk[];
  readonly cancellation: Cancellation;
  failure?: { error: unknown };
  /** A read has given up waiting for it, so it may have stalled. The next read that needs it starts it again. */
  isSuspect?: boolean;
  timer?: ReturnType<typeof setTimeout>;
}

interface Chunk {
  readonly index: number;
  /** How many reads need it. While there are any, it stays. */
  readers: number;
  /** Its plaintext, once it is authenticated. */
  bytes?: Uint8Array | undefined;
  fetch?: Fetch | undefined;
  /** Called when its fetch has brought it, or has ended without it. */
  readonly wakers: (() => void)[];
}

export class ChunkCache {
  readonly #sendUncached: SendRange;
  readonly #chunkBytes: number;
  readonly #size: number;
  /** By index: those that are needed, on their way, or kept. */
  readonly #chunks = new Map<number, Chunk>();
  /** Kept chunks that no read needs, oldest first. */
  readonly #idle = new Set<Chunk>();
  readonly #buffers = new BufferPool();
  /** What the latest reads covered, each starting where the one before ended. */
  #sequence: Range = { start: 0, end: 0 };
  #readsUnderWay = 0;
  #destroyed: Error | undefined;

  /** `chunkBytes` and `size` count plaintext. */
  constructor(sendUncached: SendRange, chunkBytes: number, size: number) {
    this.#sendUncached = sendUncached;
    this.#chunkBytes = chunkBytes;
    this.#size = size;
  }

  async send(range: Range, sink: RangeSink, signal: AbortSignal | undefined): Promise<void> {
    const chunks = this.#claim(range);
    const fetches = new Set(chunks.map(({ fetch }) => fetch));
    let wake: (() => void) | undefined;
    const stopListening = whenAborted(signal, () => wake?.());
    try {
      for (const chunk of chunks) {
        while (!chunk.bytes && !this.#destroyed) {
          if (!chunk.fetch) this.#fetchMissing(chunks);
          const fetch = chunk.fetch as Fetch;
          const change = new Promise<void>((resolve) => (wake = resolve));
          chunk.wakers.push(wake as () => void);
          if (!signal?.aborted) await change;
          throwIfAborted(signal);
          // A fetch may fail for a chunk that this read does not need. The read then fetches its own chunks again.
          if (fetch.failure && !chunk.bytes && fetch.chunks.every((lost) => chunks.includes(lost)))
            throw fetch.failure.error;
        }
        for (let wait = pauseIfDue(); wait; wait = pauseIfDue()) await wait;
        throwIfAborted(signal);
        if (!chunk.bytes) throw this.#destroyed;
        const offset = chunk.index * this.#chunkBytes;
        sink.copy(chunk.bytes.subarray(Math.max(0, range.start - offset), range.end - offset));
      }
    } finally {
      stopListening();
      this.#readsUnderWay--;
      // Only those that it has waited for from its start: one that took their place has had less time.
      for (const fetch of fetches) if (fetch && signal?.aborted) fetch.isSuspect = true;
      for (const chunk of chunks) {
        chunk.readers--;
        fetches.add(chunk.fetch);
        this.#retireIfIdle(chunk);
      }
      for (const fetch of fetches) if (fetch?.chunks.length) this.#leave(fetch);
    }
  }

  /** Fails the reads under way. */
  destroy(reason: Error): void {
    this.#destroyed = reason;
    for (const chunk of this.#chunks.values()) {
      if (chunk.fetch) this.#abandon(chunk.fetch);
      this.#forget(chunk);
    }
    this.#buffers.wipe();
  }

  /** The chunks of a range, with the missing ones on their way. */
  #claim({ start, end }: Range): Chunk[] {
    const chunks: Chunk[] = [];
    let index = Math.floor(start / this.#chunkBytes);
    for (; index * this.#chunkBytes < end; index++) {
      const chunk = this.#chunks.get(index) ?? this.#add(index);
      chunk.readers++;
      this.#idle.delete(chunk);
      chunks.push(chunk);
    }
    for (const { fetch } of chunks) if (fetch?.isSuspect) this.#abandon(fetch);

    // Reads that follow one another are likely to go on as far again. Reads side by side already keep the source busy.
    const follows = start === this.#sequence.end && this.#readsUnderWay === 0;
    this.#sequence = { start: follows ? this.#sequence.start : start, end };
    this.#readsUnderWay++;
    const aheadEnd = Math.min(this.#size, end + Math.min(start - this.#sequence.start, MAX_AHEAD_BYTES));
    const wanted = [...chunks];
    while (
      isMissing(chunks[chunks.length - 1]) &&
      (index + 1) * this.#chunkBytes <= aheadEnd &&
      !this.#chunks.has(index)
    )
      wanted.push(this.#add(index++));
    this.#fetchMissing(wanted);
    return chunks;
  }

  #add(index: number): Chunk {
    const chunk = { index, readers: 0, wakers: [] };
    this.#chunks.set(index, chunk);
    return chunk;
  }

  /** One fetch for each stretch of missing chunks. */
  #fetchMissing(chunks: readonly Chunk[]): void {
    let stretch: Chunk[] = [];
    for (const chunk of [...chunks, undefined]) {
      if (chunk && isMissing(chunk)) stretch.push(chunk);
      else if (stretch.length > 0) {
        this.#start({ chunks: stretch, cancellation: new Cancellation() });
        stretch = [];
      }
    }
  }

  #start(fetch: Fetch): void {
    const { chunks, cancellation } = fetch;
    const start = chunks[0].index * this.#chunkBytes;
    const range = { start, end: Math.min(this.#size, start + chunks.length * this.#chunkBytes) };
    const keep = (bytes: Uint8Array): void => {
      for (let at = 0; at < bytes.length; at += this.#chunkBytes) {
        const [chunk, part] = [chunks.shift() as Chunk, bytes.subarray(at, at + this.#chunkBytes)];
        chunk.bytes = this.#buffers.take(part.length);
        chunk.bytes.set(part);
        this.#settle(chunk);
      }
    };
    for (const chunk of chunks) chunk.fetch = fetch;
    lendRange(this.#sendUncached, range, cancellation.signal, keep).then(
      () => clearTimeout(fetch.timer),
      (error) => {
        if (!cancellation.signal.aborted) fetch.failure = { error };
        this.#abandon(fetch);
      },
    );
  }

  /** Ends a fetch that no read needs: at once if it is suspect, and otherwise if it takes long. */
  #leave(fetch: Fetch): void {
    const abandonIfUnwatched = (): void => {
      if (fetch.chunks.every(({ readers }) => readers === 0)) this.#abandon(fetch);
    };
    if (fetch.cancellation.signal.aborted) return;
    clearTimeout(fetch.timer);
    fetch.timer = setTimeout(abandonIfUnwatched, MAX_UNWATCHED_MS);
    if (fetch.isSuspect) abandonIfUnwatched();
  }

  #abandon(fetch: Fetch): void {
    clearTimeout(fetch.timer);
    fetch.cancellation.cancel();
    for (const chunk of fetch.chunks) if (chunk.fetch === fetch) this.#settle(chunk);
  }

  #settle(chunk: Chunk): void {
    chunk.fetch = undefined;
    for (const wake of chunk.wakers.splice(0)) wake();
    this.#retireIfIdle(chunk);
  }

  #retireIfIdle(chunk: Chunk): void {
    if (chunk.readers > 0 || chunk.fetch) return;
    if (chunk.bytes) this.#idle.add(chunk);
    else this.#forget(chunk);
    const [oldest] = this.#idle;
    if (this.#idle.size * this.#chunkBytes > CAPACITY_BYTES) this.#forget(oldest);
  }

  #forget(chunk: Chunk): void {
    if (chunk.bytes) this.#buffers.giveBack(chunk.bytes);
    chunk.bytes = undefined;
    this.#chunks.delete(chunk.index);
    this.#idle.delete(chunk);
  }
}

const isMissing = ({ bytes, fetch }: Chunk): boolean => !bytes && !fetch;
