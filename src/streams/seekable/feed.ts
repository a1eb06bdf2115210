// Brings a range of stored bytes in order, with the next fetch already under way.
import type { Slots } from './slots.js';
import type { Range, Store } from './source.js';

const MiB = 2 ** 20;

/** A download is held back while this much of it is unused. A fetch no longer than this ends without its reader. */
const SHORT_BYTES = MiB;
/** The most for a source that answers all at once. */
const MAX_ANSWER_BYTES = 4 * MiB;
/** A download waits at the server, not in memory. It has a bound for the browsers that read a response regardless. */
const MAX_DOWNLOAD_BYTES = 32 * MiB;
const MAX_FETCHES_AHEAD = 2;
/** The next download starts this long before the last would end. Any sooner, they would only share a slow link. */
const LEAD_MS = 1000;

/** One fetch, whose pieces wait here until they are used. */
class Fetch {
  readonly #length: number;
  readonly #startTime = Date.now();
  readonly #pieces: Uint8Array[] = [];
  #bytesArrived = 0;
  #bytesUsed = 0;
  #outcome: { error: unknown } | 'done' | undefined;
  #wakeReader: (() => void) | undefined;
  #wakeSource: (() => void) | undefined;

  constructor(store: Store, slots: Slots, range: Range, signal: AbortSignal) {
    this.#length = range.end - range.start;
    const fetch = async (): Promise<void> => {
      const { download } = store;
      if (download) await download.pour(range, signal, (piece) => this.#arrive(piece));
      else this.#arrive(await store.fetch(range.start, this.#length, signal));
    };
    slots.use(signal, fetch).then(
      () => this.#settle('done'),
      (error) => this.#settle({ error }),
    );
  }

  /** At the pace so far. */
  get endsSoon(): boolean {
    const elapsed = Math.max(1, Date.now() - this.#startTime);
    return (this.#length - this.#bytesUsed) * elapsed <= this.#bytesUsed * LEAD_MS;
  }

  /** Nothing at its end. It fails only after the pieces that did come. */
  async next(): Promise<Uint8Array | undefined> {
    while (this.#pieces.length === 0 && this.#outcome === undefined) {
      await new Promise<void>((resolve) => {
        this.#wakeReader = resolve;
      });
    }
    const piece = this.#pieces.shift();
    if (piece === undefined && typeof this.#outcome === 'object') throw this.#outcome.error;
    this.#bytesUsed += piece?.length ?? 0;
    if (this.#bytesArrived - this.#bytesUsed <= SHORT_BYTES / 2) this.#wakeSource?.();
    return piece;
  }

  #arrive(piece: Uint8Array): Promise<void> | undefined {
    this.#pieces.push(piece);
    this.#bytesArrived += piece.length;
    this.#wakeReader?.();
    if (this.#bytesArrived - this.#bytesUsed <= SHORT_BYTES || this.#bytesArrived === this.#length) return undefined;
    return new Promise((resolve) => {
      this.#wakeSource = resolve;
    });
  }

  #settle(outcome: { error: unknown } | 'done'): void {
    this.#outcome = outcome;
    this.#wakeReader?.();
  }
}

export class Feed {
  readonly #store: Store;
  readonly #slots: Slots;
  readonly #end: number;
  readonly #chunkBytes: number;
  readonly #controller = new AbortController();
  readonly #fetches: Fetch[] = [];
  /** Where the next fetch starts. */
  #position: number;
  /** The first answer is short, so that the first bytes come soon. Each later one is twice as long, up to the most. */
  #answerBytes = SHORT_BYTES;
  #fetchesUsed = 0;

  /** Each fetch is a whole number of stored chunks, where the source answers all at once. */
  constructor(store: Store, slots: Slots, range: Range, chunkBytes: number) {
    this.#store = store;
    this.#slots = slots;
    this.#position = range.start;
    this.#end = range.end;
    this.#chunkBytes = chunkBytes;
  }

  /** The next piece, or nothing at the end. */
  async next(): Promise<Uint8Array | undefined> {
    while (this.#fetches.length > 0 || this.#startFetch()) {
      const piece = await this.#fetches[0].next();
      if (piece !== undefined) {
        while (this.#wantsMoreAhead() && this.#startFetch());
        return piece;
      }
      this.#fetches.shift();
      this.#fetchesUsed++;
    }
    return undefined;
  }

  /** Gives up the fetches under way. */
  stop(reason: unknown): void {
    this.#position = this.#end;
    if (this.#fetches.length > 0) this.#controller.abort(reason);
  }

  #wantsMoreAhead(): boolean {
    const ahead = this.#fetches.length - 1;
    if (!this.#slots.areMostlyFree) return false;
    if (this.#store.download) return ahead === 0 && this.#fetches[0].endsSoon;
    return ahead <= this.#fetchesUsed && ahead < MAX_FETCHES_AHEAD;
  }

  #startFetch(): boolean {
    const start = this.#position;
    if (start === this.#end) return false;
    this.#position = Math.min(this.#end, start + this.#nextLength());
    this.#fetches.push(new Fetch(this.#store, this.#slots, { start, end: this.#position }, this.#controller.signal));
    return true;
  }

  #nextLength(): number {
    // A long download keeps its slot while its reader waits, so those never get all the slots.
    if (this.#store.download) return this.#slots.areMostlyFree ? MAX_DOWNLOAD_BYTES : SHORT_BYTES;
    const chunks = Math.ceil(this.#answerBytes / this.#chunkBytes) + 1;
    this.#answerBytes = Math.min(2 * this.#answerBytes, MAX_ANSWER_BYTES);
    return chunks * this.#chunkBytes;
  }
}
