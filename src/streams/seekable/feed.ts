// Brings a range of stored bytes in order, with the next fetch already under way.
import { wipe } from '../../secrets.js';
import type { Conversion } from '../conversion.js';
import { Fetch, type FetchPlan } from './fetch.js';
import type { Slots } from './slots.js';
import { answerShrank, type Range, type Store } from './source.js';

const MiB = 2 ** 20;

/** For requests that are taken into memory whole. Each is twice the one before, up to the most. */
const FIRST_STREAM_ANSWER_BYTES = MiB;
const MAX_ANSWER_BYTES = 4 * MiB;
/**
 * A download waits at the server, not in memory, so it can be long: what the reader uses in `LEAD_MS`, within these
 * bounds. The upper one is for the browsers that read a response whether or not it is wanted.
 */
const MIN_DOWNLOAD_BYTES = 32 * MiB;
const MAX_DOWNLOAD_BYTES = 128 * MiB;
/** The next download starts this long before the last would end. Any sooner, they would only share a slow link. */
const LEAD_MS = 1000;

export interface FeedOptions {
  readonly store: Store;
  readonly slots: Slots;
  /** Of a stored chunk. */
  readonly chunkBytes: number;
  /** A stream starts with less, so that its first bytes come soon. */
  readonly isStream: boolean;
  /** Whether the store holds plaintext, whose copies are wiped once they have been used. */
  readonly isSecret?: boolean;
}

export class Feed {
  readonly #plan: FetchPlan;
  readonly #range: Range;
  readonly #isSecret: boolean;
  readonly #startTime = Date.now();
  readonly #controller = new AbortController();
  readonly #fetches: Fetch[] = [];
  /** Where the next fetch starts. */
  #position: number;
  #bytesUsed = 0;

  constructor(range: Range, { store, slots, chunkBytes, isStream, isSecret = false }: FeedOptions) {
    let answerBytes = isStream ? FIRST_STREAM_ANSWER_BYTES : MAX_ANSWER_BYTES;
    function nextAnswerBytes(): number {
      // One more, since a range of that length seldom starts where a chunk does.
      const chunks = Math.ceil(answerBytes / chunkBytes) + 1;
      answerBytes = Math.min(2 * answerBytes, MAX_ANSWER_BYTES);
      return chunks * chunkBytes;
    }
    this.#plan = { store, slots, signal: this.#controller.signal, nextAnswerBytes };
    this.#position = range.start;
    this.#range = range;
    this.#isSecret = isSecret;
  }

  /** Writes the whole range. */
  async pourInto(conversion: Conversion): Promise<void> {
    for (;;) {
      const piece = await this.#next();
      if (piece === undefined) return;
      const { length } = piece;
      const { mayReuseMemory, answersAreOurs } = this.#plan.store;
      const wantsNextFetch = this.#wantsNextFetch();
      const isCopied = wantsNextFetch && mayReuseMemory;
      const kept = isCopied ? new Uint8Array(piece) : piece;
      if (wantsNextFetch) this.#startFetch();
      try {
        await conversion.write(length, () => {
          if (kept.length < length) throw answerShrank();
          return kept;
        });
      } finally {
        if (this.#isSecret && (isCopied || answersAreOurs)) wipe(kept);
      }
    }
  }

  /** Gives up the fetches under way. */
  stop(reason: unknown): void {
    this.#position = this.#range.end;
    if (this.#fetches.length > 0) this.#controller.abort(reason);
    if (this.#isSecret && this.#plan.store.answersAreOurs) for (const fetch of this.#fetches) fetch.wipe();
  }

  /** The next piece, or nothing at the end. */
  async #next(): Promise<Uint8Array | undefined> {
    while (this.#fetches.length > 0 || this.#startFetch()) {
      const piece = await this.#fetches[0].next();
      if (piece !== undefined) {
        this.#bytesUsed += piece.length;
        return piece;
      }
      this.#fetches.shift();
    }
    return undefined;
  }

  /** What the reader uses in `LEAD_MS`, at its pace so far. */
  #leadBytes(): number {
    return Math.round((this.#bytesUsed * LEAD_MS) / Math.max(1, Date.now() - this.#startTime));
  }

  #wantsNextFetch(): boolean {
    if (this.#fetches.length > 1 || this.#position === this.#range.end || !this.#plan.slots.areMostlyFree) return false;
    return this.#position - this.#range.start - this.#bytesUsed <= this.#leadBytes();
  }

  #startFetch(): boolean {
    const [start, plan] = [this.#position, this.#plan];
    if (start === this.#range.end) return false;
    const length = plan.store.download
      ? Math.min(Math.max(this.#leadBytes(), MIN_DOWNLOAD_BYTES), MAX_DOWNLOAD_BYTES)
      : plan.nextAnswerBytes();
    this.#position = Math.min(this.#range.end, start + length);
    this.#fetches.push(new Fetch(plan, { start, end: this.#position }));
    return true;
  }
}
