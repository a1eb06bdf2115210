// Short reads of one reader, which share their fetches and the latest chunks.
import { throwIfAborted, unlessAborted, whenAborted } from '../../input/signal.js';
import { Halt, pauseIfDue } from '../../turns.js';
import { Scratch } from '../scratch.js';
import { openBatch } from './batch.js';
import type { Receiver, StoredRow } from './range.js';
import type { Range } from './source.js';

/** A longer read would gain little from the cache, and would push everything else out. */
export const MAX_CACHED_READ_BYTES = 256 * 1024;
const CAPACITY_BYTES = 2 ** 20;
/** Under the capacity by more than one read, so that what was read ahead is still there when it is wanted. */
const MAX_AHEAD_BYTES = 512 * 1024;

/** A download that no read is waiting for gets this long. If it stalled, it would keep its slot and the process alive. */
const MAX_UNWATCHED_MS = 2000;

/** Consecutive chunks that are fetched together. */
interface Batch {
  readonly chunks: readonly Chunk[];
  readonly controller: AbortController;
  /** Whether it has chunks that no read has asked for. */
  readonly readsAhead: boolean;
  /** A read has given up waiting for it, so it may have stalled. The next read that needs it starts it again. */
  isSuspect?: boolean;
  timer?: ReturnType<typeof setTimeout>;
}

interface Chunk {
  readonly index: number;
  /** Its plaintext, once it is authenticated. */
  bytes?: Uint8Array | undefined;
  /** Set while it is on its way. */
  batch?: Batch | undefined;
  failure?: { error: unknown };
  /** The reads that need it, each as the function that wakes it. While there are any, it stays. */
  readonly readers: Set<() => void>;
}

export class ChunkCache {
  readonly #row: StoredRow;
  readonly #size: number;
  /** By index: those that are on their way, and those that are kept. */
  readonly #chunks = new Map<number, Chunk>();
  /** Kept chunks that no read needs, oldest first. */
  readonly #idle = new Set<Chunk>();
  readonly #scratch = new Scratch();
  readonly #halt = new Halt();
  /** What the latest reads covered, each starting where the one before ended. */
  #sequence: Range = { start: 0, end: 0 };
  #readsUnderWay = 0;

  constructor(row: StoredRow, size: number) {
    this.#row = row;
    this.#size = size;
  }

  /** As `openRange`, for a range that is not empty, and before `destroy`. */
  async read(range: Range, signal: AbortSignal | undefined, receiver: Receiver): Promise<void> {
    const { chunkBytes } = this.#row;
    let wake: (() => void) | undefined;
    const reader = (): void => wake?.();
    const nextChange = (): Promise<void> =>
      new Promise((resolve) => {
        wake = resolve;
      });
    const chunks = this.#claim(range, reader);
    const firstBatches = chunks.map(({ batch }) => batch);
    const stopListening = whenAborted(signal, reader);
    let hasFailed = true;
    try {
      for (const chunk of chunks) {
        while (chunk.batch && !signal?.aborted) await nextChange();
        throwIfAborted(signal);
        for (let wait = pauseIfDue(); wait; wait = pauseIfDue()) await unlessAborted(signal, () => wait);
        this.#halt.check();
        if (chunk.bytes === undefined) throw chunk.failure?.error;
        const offset = chunk.index * chunkBytes;
        const piece = chunk.bytes.subarray(Math.max(0, range.start - offset), range.end - offset);
        if ('keep' in receiver) receiver.keep(piece.slice());
        else receiver.copy(piece);
      }
      hasFailed = false;
    } finally {
      stopListening();
      this.#release(chunks, reader);
      // Only those that it has waited for from its start: one that took their place has had less time.
      for (const batch of firstBatches) if (batch && signal?.aborted) batch.isSuspect = true;
      for (const batch of new Set([...firstBatches, ...chunks.map(({ batch }) => batch)])) {
        if (batch?.chunks.some((chunk) => chunk.batch === batch)) this.#leave(batch, hasFailed);
      }
    }
  }

  /** Fails the reads under way. */
  destroy(reason: unknown): void {
    this.#halt.stop(reason);
    const chunks = [...this.#chunks.values()];
    for (const chunk of chunks) {
      if (chunk.batch) this.#abandon(chunk.batch);
      this.#forget(chunk);
      this.#settle(chunk);
    }
    this.#scratch.wipe();
  }

  /** The chunks of a range, with the missing ones on their way. */
  #claim(range: Range, reader: () => void): Chunk[] {
    const { chunkBytes } = this.#row;
    const chunks: Chunk[] = [];
    let index = Math.floor(range.start / chunkBytes);
    for (; index * chunkBytes < range.end; index++) {
      const chunk = this.#chunks.get(index) ?? this.#add(index);
      chunk.readers.add(reader);
      this.#idle.delete(chunk);
      chunks.push(chunk);
    }
    for (const { batch } of chunks) if (batch?.isSuspect) this.#restart(batch);
    const missing = chunks.filter(({ bytes, batch }) => !bytes && !batch);
    const aheadEnd = Math.min(this.#size, range.end + this.#bytesAhead(range));
    if (missing.at(-1) === chunks.at(-1)) {
      for (; (index + 1) * chunkBytes <= aheadEnd && !this.#chunks.has(index); index++) missing.push(this.#add(index));
    }
    this.#fetch(missing);
    this.#readsUnderWay++;
    return chunks;
  }

  /** Reads that follow one another are likely to go on as far again. Reads side by side already keep the source busy. */
  #bytesAhead({ start, end }: Range): number {
    const follows = start === this.#sequence.end && this.#readsUnderWay === 0;
    this.#sequence = { start: follows ? this.#sequence.start : start, end };
    return Math.min(start - this.#sequence.start, MAX_AHEAD_BYTES);
  }

  #add(index: number): Chunk {
    const chunk = { index, readers: new Set<() => void>() };
    this.#chunks.set(index, chunk);
    return chunk;
  }

  /** One batch for each stretch of neighbours. */
  #fetch(chunks: readonly Chunk[]): void {
    for (let first = 0, end = 1; first < chunks.length; end++) {
      if (chunks[end]?.index === chunks[end - 1].index + 1) continue;
      const readsAhead = chunks[end - 1].readers.size === 0;
      this.#fetchBatch({ chunks: chunks.slice(first, end), controller: new AbortController(), readsAhead });
      first = end;
    }
  }

  #fetchBatch(batch: Batch): void {
    const { chunks, controller } = batch;
    const [firstIndex, endIndex] = [chunks[0].index, chunks[0].index + chunks.length];
    let arrived = 0;
    const keep = (plaintext: Uint8Array): void => {
      chunks[arrived].bytes = plaintext;
      this.#settle(chunks[arrived++]);
    };
    for (const chunk of chunks) chunk.batch = batch;
    const onFailure = (error: unknown): void => {
      clearTimeout(batch.timer);
      if (controller.signal.aborted || arrived === chunks.length) return;
      // A source that answers all at once may have failed for a part that nobody wanted.
      if (batch.readsAhead && arrived === 0 && !this.#row.store.download) this.#fetchAgain(chunks, undefined, error);
      else this.#fetchAgain(chunks.slice(arrived), chunks[arrived], error);
    };
    const request = { firstIndex, endIndex, signal: controller.signal, scratch: this.#scratch, keep };
    openBatch(this.#row, request).then(() => clearTimeout(batch.timer), onFailure);
  }

  /** Gives up chunks that did not come, but for those that a read needs which does not need the `culprit`. */
  #fetchAgain(chunks: readonly Chunk[], culprit: Chunk | undefined, error: unknown): void {
    const wanted = chunks.filter(({ readers }) => [...readers].some((reader) => !culprit?.readers.has(reader)));
    for (const chunk of chunks) {
      if (wanted.includes(chunk)) continue;
      chunk.failure = { error };
      this.#forget(chunk);
      this.#settle(chunk);
    }
    this.#fetch(wanted);
  }

  /** The reads that wait for a batch get their chunks from a new request. */
  #restart(batch: Batch): void {
    const wanted = batch.chunks.filter((chunk) => chunk.batch === batch && chunk.readers.size > 0);
    for (const chunk of wanted) chunk.batch = undefined;
    this.#abandon(batch);
    this.#fetch(wanted);
  }

  #settle(chunk: Chunk): void {
    chunk.batch = undefined;
    for (const wake of chunk.readers) wake();
    this.#retireIfIdle(chunk);
  }

  #release(chunks: readonly Chunk[], reader: () => void): void {
    this.#readsUnderWay--;
    for (const chunk of chunks) {
      chunk.readers.delete(reader);
      this.#retireIfIdle(chunk);
    }
  }

  /** Ends a fetch that nobody is waiting for: at once after a failed read, and otherwise if it takes long. */
  #leave(batch: Batch, hasFailed: boolean): void {
    const abandonIfUnwatched = (): void => {
      if (batch.chunks.every((chunk) => chunk.batch !== batch || chunk.readers.size === 0)) this.#abandon(batch);
    };
    clearTimeout(batch.timer);
    batch.timer = setTimeout(abandonIfUnwatched, MAX_UNWATCHED_MS);
    if (hasFailed) abandonIfUnwatched();
  }

  #abandon(batch: Batch): void {
    clearTimeout(batch.timer);
    batch.controller.abort();
    for (const chunk of batch.chunks) {
      if (chunk.batch !== batch) continue;
      chunk.batch = undefined;
      this.#forget(chunk);
    }
  }

  #retireIfIdle(chunk: Chunk): void {
    if (chunk.bytes === undefined || chunk.readers.size > 0) return;
    this.#idle.add(chunk);
    const [oldest] = this.#idle;
    if (this.#idle.size * this.#row.chunkBytes > CAPACITY_BYTES) this.#forget(oldest);
  }

  #forget(chunk: Chunk): void {
    if (chunk.bytes) this.#scratch.giveBack(chunk.bytes);
    chunk.bytes = undefined;
    this.#chunks.delete(chunk.index);
    this.#idle.delete(chunk);
  }
}
