// One stretch of stored bytes on its way, whose pieces wait here until they are used.
import { unlessAborted } from '../../input/signal.js';
import { wipe } from '../../secrets.js';
import type { Slots } from './slots.js';
import type { Download, Range, Store } from './source.js';

/** A download is held back while this much of it is unused. With less, the step to the next one shows in the speed. */
const MAX_UNUSED_BYTES = 4 * 2 ** 20;
/** The same for sending a further request, so that a crowd of streams that nobody reads holds little. */
const MAX_UNUSED_BYTES_TO_ASK = 2 ** 20;

export interface FetchPlan {
  readonly store: Store;
  readonly slots: Slots;
  readonly signal: AbortSignal;
  /** The length for the next request that is taken into memory whole. */
  nextAnswerBytes(): number;
}

export class Fetch {
  readonly #length: number;
  readonly #pieces: Uint8Array[] = [];
  #bytesArrived = 0;
  #bytesUsed = 0;
  #isWiped = false;
  #outcome: { error: unknown } | 'done' | undefined;
  #wakeReader: (() => void) | undefined;
  #heldBack: { untilBytes: number; wake(): void } | undefined;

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
    if (this.#heldBack && this.#bytesArrived - this.#bytesUsed <= this.#heldBack.untilBytes) this.#heldBack.wake();
    return piece;
  }

  /** For plaintext in memory of our own: wipes the pieces that wait, and any that still come. */
  wipe(): void {
    this.#isWiped = true;
    for (const piece of this.#pieces.splice(0)) wipe(piece);
  }

  /** A request that waits for its reader keeps its slot. So when slots are scarce, requests are short and never wait. */
  async #download(download: Download, { slots, signal, nextAnswerBytes }: FetchPlan, range: Range): Promise<void> {
    while (this.#bytesArrived < this.#length) {
      const room = this.#room(MAX_UNUSED_BYTES_TO_ASK);
      if (room) await unlessAborted(signal, () => room);
      const [start, mayWait] = [range.start + this.#bytesArrived, slots.areMostlyFree];
      const end = mayWait ? range.end : Math.min(range.end, start + nextAnswerBytes());
      const take = (piece: Uint8Array): Promise<void> | undefined => {
        this.#arrive(piece);
        return mayWait ? this.#room(MAX_UNUSED_BYTES) : undefined;
      };
      await slots.use(signal, () => download.pour({ start, end }, signal, take));
    }
  }

  /** With `limit` bytes unused, a promise to wait for until half of that is left. */
  #room(limit: number): Promise<void> | undefined {
    if (this.#bytesArrived - this.#bytesUsed < limit || this.#bytesArrived === this.#length) return undefined;
    return new Promise((wake) => {
      this.#heldBack = { untilBytes: limit / 2, wake };
    });
  }

  #arrive(piece: Uint8Array): void {
    this.#pieces.push(piece);
    this.#bytesArrived += piece.length;
    if (this.#isWiped) this.wipe();
    this.#wakeReader?.();
  }

  #settle(outcome: { error: unknown } | 'done'): void {
    this.#outcome = outcome;
    this.#wakeReader?.();
  }
}
