import { whenAborted } from '../../input/signal.js';

/** As many connections as a browser opens to one HTTP/1.1 server. */
const SLOTS = 6;

/** Bounds the fetches that one reader has under way. The rest wait in line. */
export class Slots {
  #used = 0;
  readonly #waiting = new Set<() => void>();

  /** Fetches that are not needed yet, or that may wait for a slow reader, start only while half the slots are free. */
  get areMostlyFree(): boolean {
    return this.#used < SLOTS / 2;
  }

  /** If a slot is free, `fetch` starts before this returns. */
  async use(signal: AbortSignal, fetch: () => Promise<void>): Promise<void> {
    if (this.#used < SLOTS) this.#used++;
    else await this.#inherit(signal);
    try {
      await fetch();
    } finally {
      const [next] = this.#waiting;
      if (next) next();
      else this.#used--;
    }
  }

  #inherit(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const admit = (): void => {
        this.#waiting.delete(admit);
        stopListening();
        resolve();
      };
      this.#waiting.add(admit);
      const stopListening = whenAborted(signal, (reason) => {
        this.#waiting.delete(admit);
        reject(reason);
      });
    });
  }
}
