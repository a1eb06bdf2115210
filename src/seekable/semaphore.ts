import { unlessAborted } from '../input/signal.js';

/** As many connections as a browser opens to one HTTP/1.1 server. */
const PERMITS = 6;

/** Lets six pieces of work run at once. The others are queued, in order. */
export class Semaphore {
  #running = 0;
  readonly #queue = new Set<() => void>();

  get isHalfFree(): boolean {
    return this.#running <= PERMITS / 2;
  }

  /**
   * If a permit is free, `work` starts before this returns. The signal rejects the call at once, even if the work
   * hangs.
   */
  async use<Result>(signal: AbortSignal | undefined, work: () => Promise<Result>): Promise<Result> {
    let admit = (): void => undefined;
    try {
      if (this.#running < PERMITS) this.#running++;
      else {
        const admission = new Promise<void>((resolve) => (admit = resolve));
        this.#queue.add(admit);
        await unlessAborted(signal, () => admission);
      }
      return await unlessAborted(signal, work);
    } finally {
      // Work that is no longer in the queue holds a permit, and passes it on.
      if (!this.#queue.delete(admit)) this.#passOn();
    }
  }

  #passOn(): void {
    const [next] = this.#queue;
    if (this.#queue.delete(next)) next();
    else this.#running--;
  }
}
