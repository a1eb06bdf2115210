// One stretch of stored bytes on its way, whose pieces wait here until they are used.
import { unlessAborted } from '../../input/signal.js';
import type { Slots } from './slots.js';
import type { Download, Range, Store } from './source.js';

/** A download is held back while this much of it is unused, until half of that is left. */
const MAX_UNUSED_BYTES = 2 ** 20;
/** The next download starts this long before the last would end. Any sooner, they would only share a slow link. */
const LEAD_MS = 1000;

export interface FetchPlan {
  readonly store: Store;
  readonly slots: Slots;
  readonly signal: AbortSignal;
  /** The length for the next request that is taken into memory whole. */
  nextAnswerBytes(): number;
}

export class Fetch {
  readonly #length: number;
  readonly #startTime = Date.now();
  readonly #pieces: Uint8Array[] = [];
  #bytesArrived = 0;
  #bytesUsed = 0;
  #outcome: { error: unknown } | 'done' | undefined;
  #wakeReader: (() => void) | undefined;
  #wakeSource: (() => void) | undefined;

  constructor(plan: FetchPlan, range: Range) {
    const { store, slots, signal } = plan;
    const { download } = store;
    this.#length = range.end - range.start;
    const fetching = download
      ? this.#download(download, plan, range)
      : slots.use(signal, async () => this.#arrive(await store.fetch(range.start, this.#length, signal)));
    fetching.then(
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
    if (this.#bytesArrived - this.#bytesUsed <= MAX_UNUSED_BYTES / 2) this.#wakeSource?.();
    return piece;
  }

  /** A request that waits for its reader keeps its slot. So when slots are scarce, requests are short and never wait. */
  async #download(download: Download, { slots, signal, nextAnswerBytes }: FetchPlan, range: Range): Promise<void> {
    while (this.#bytesArrived < this.#length) {
      const room = this.#room();
      if (room) await unlessAborted(signal, () => room);
      const [start, mayWait] = [range.start + this.#bytesArrived, slots.areMostlyFree];
      const end = mayWait ? range.end : Math.min(range.end, start + nextAnswerBytes());
      const take = (piece: Uint8Array): Promise<void> | undefined => {
        this.#arrive(piece);
        return mayWait ? this.#room() : undefined;
      };
      await slots.use(signal, () => download.pour({ start, end }, signal, take));
    }
  }

  #room(): Promise<void> | undefined {
    if (this.#bytesArrived - this.#bytesUsed < MAX_UNUSED_BYTES || this.#bytesArrived === this.#length)
      return undefined;
    return new Promise((resolve) => {
      this.#wakeSource = resolve;
    });
  }

  #arrive(piece: Uint8Array): void {
    this.#pieces.push(piece);
    this.#bytesArrived += piece.length;
    this.#wakeReader?.();
  }

  #settle(outcome: { error: unknown } | 'done'): void {
    this.#outcome = outcome;
    this.#wakeReader?.();
  }
}
