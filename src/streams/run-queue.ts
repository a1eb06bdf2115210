import { runsInFlightFor } from '../engine/threads/place.js';

interface Entry {
  /** Both are set once the run is back. */
  take?: () => void;
  drop?: () => void;
}

/** The runs of one stream that are out on threads. They finish in any order, and are taken in the order of sending. */
export class RunQueue {
  readonly threadLimit: number;
  readonly #onFailure: (reason: unknown) => void;
  #entries: Entry[] = [];
  #isStopped = false;
  #wakers: (() => void)[] = [];

  /** `onFailure` hears of a run that was lost, or that `take` threw for, after all earlier runs were taken. */
  constructor(threadLimit: number, onFailure: (reason: unknown) => void) {
    this.threadLimit = threadLimit;
    this.#onFailure = onFailure;
  }

  get length(): number {
    return this.#entries.length;
  }

  /** The result goes to `take` in its turn, or to `drop` if the queue has been stopped by then. */
  add<Result>(run: Promise<Result>, take: (result: Result) => void, drop?: (result: Result) => void): void {
    const entry: Entry = {};
    this.#entries.push(entry);
    run.then(
      (result) => this.#arrive(entry, { take: () => take(result), drop: () => drop?.(result) }),
      (reason) => this.#arrive(entry, { take: () => this.#onFailure(reason) }),
    );
  }

  /** A promise to wait for while the queue is full. Ask again afterwards. */
  room(): Promise<void> | undefined {
    return this.length < runsInFlightFor(this.threadLimit) ? undefined : this.#nextChange();
  }

  /** Resolves once every run has been taken, or the queue is stopped. */
  async drain(): Promise<void> {
    while (this.length > 0) await this.#nextChange();
  }

  stop(): void {
    this.#isStopped = true;
    for (const { drop } of this.#entries.splice(0)) drop?.();
    this.#wake();
  }

  #arrive(entry: Entry, outcome: Entry): void {
    if (this.#isStopped) {
      outcome.drop?.();
      return;
    }
    Object.assign(entry, outcome);
    try {
      while (this.#entries[0]?.take) this.#entries.shift()?.take?.();
    } catch (error) {
      this.#onFailure(error);
    }
    this.#wake();
  }

  #nextChange(): Promise<void> {
    return new Promise((resolve) => this.#wakers.push(resolve));
  }

  #wake(): void {
    for (const wake of this.#wakers.splice(0)) wake();
  }
}
