// Sharing the calling thread with timers, I/O and the page.
import { nextTurn } from '#platform';
import { whenAborted } from './input/signal.js';

/** How long work may hold the event loop. All streams share it, so many at once hold it no longer. */
const TURN_MS = 10;

let turnStart = 0;
let pause: Promise<void> | undefined;

/**
 * A promise to wait for once the turn is used up. Ask again after waiting, and work without another
 * `await` in between: those who waited before you may have used the new turn up too.
 */
export function pauseIfDue(): Promise<void> | undefined {
  // The clock may be set back.
  if (pause === undefined && Math.abs(Date.now() - turnStart) >= TURN_MS) {
    // Asked for on a fresh stack, since an overflow half way would leave a pause that never ends.
    pause = Promise.resolve()
      .then(nextTurn)
      .then(() => {
        pause = undefined;
        turnStart = Date.now();
      });
  }
  return pause;
}

/** Stops long work from outside. The first reason wins. */
export class Halt {
  #stopped: { reason: unknown } | undefined;
  readonly #waiting = new Set<(reason: unknown) => void>();

  /** Returns the reason that won. */
  stop(reason: unknown): unknown {
    this.#stopped ??= { reason };
    for (const reject of this.#waiting) reject(this.#stopped.reason);
    return this.#stopped.reason;
  }

  check(): void {
    if (this.#stopped) throw this.#stopped.reason;
  }

  /** Fails as soon as the work is stopped, even if `promise` never settles. */
  until<Result>(promise: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      promise.then(resolve, reject).then(() => this.#waiting.delete(reject));
      this.check();
    });
  }
}

/**
 * Long work, which yields wherever it may be paused or given up, and yields a promise to wait for it.
 * It wipes its secrets in a `finally`.
 */
export type Task<Result> = Generator<Promise<unknown> | undefined, Result, void>;

export async function runTask<Result>(task: Task<Result>, halt: Halt): Promise<Result> {
  try {
    for (;;) {
      halt.check();
      const step = task.next();
      if (step.done) return step.value;
      if (step.value) await halt.until(step.value);
      for (let wait = pauseIfDue(); wait; wait = pauseIfDue()) await halt.until(wait);
    }
  } finally {
    task.return(undefined as Result);
  }
}

export function runUnlessAborted<Result>(task: Task<Result>, signal: AbortSignal | undefined): Promise<Result> {
  const halt = new Halt();
  const stopListening = whenAborted(signal, (reason) => halt.stop(reason));
  return runTask(task, halt).finally(stopListening);
}

/** For `yield*` in a task. If the task is given up meanwhile, `drop` gets the result when it comes. */
export function* waitFor<Result>(answer: Result | PromiseLike<Result>, drop?: (result: Result) => void): Task<Result> {
  const promise = Promise.resolve(answer);
  let [result, isWanted] = [undefined as Result, false];
  try {
    yield promise.then((value) => {
      result = value;
    });
    isWanted = true;
    return result;
  } finally {
    if (!isWanted) promise.then(drop).catch(() => undefined);
  }
}
