// Sharing the calling thread with timers, I/O and the page.
import { nextTurn } from '#platform';
import { throwIfAborted, whenAborted } from './input/signal.js';

/** How long work may hold the event loop. All streams share it, so many at once hold it no longer. */
const TURN_MS = 10;

/** Waiting work is woken in groups. Waking thousands in each turn, only for most to wait again, would use the turn up. */
const GROUP_SIZE = 256;

let turnStart = 0;
let isHandingOutTurns = false;
const groups: { readonly turn: Promise<void>; wake(): void; size: number }[] = [];

// The clock may be set back.
const isTurnUsedUp = (): boolean => Math.abs(Date.now() - turnStart) >= TURN_MS;

async function handOutTurns(): Promise<void> {
  while (groups.length > 0) {
    await nextTurn();
    turnStart = Date.now();
    do await groups.shift()?.wake();
    while (groups.length > 0 && !isTurnUsedUp());
  }
  isHandingOutTurns = false;
}

/**
 * A promise to wait for once the turn is used up. Ask again after waiting, and work without another
 * `await` in between: those who waited before you may have used the new turn up too.
 */
export function pauseIfDue(): Promise<void> | undefined {
  if (!isTurnUsedUp()) return undefined;
  // Started on a fresh stack, since an overflow half way would leave a pause that never ends.
  if (!isHandingOutTurns) Promise.resolve().then(handOutTurns);
  isHandingOutTurns = true;
  let group = groups.at(-1);
  if (group === undefined || group.size === GROUP_SIZE) {
    let wake: (() => void) | undefined;
    const turn = new Promise<void>((resolve) => (wake = resolve));
    // A promise swallows a stack overflow in its executor, and is then rejected with it.
    if (wake === undefined) return turn;
    group = { turn, wake, size: 0 };
    groups.push(group);
  }
  group.size++;
  return group.turn;
}

/**
 * Long work, written as a generator. It yields wherever it may be paused or cancelled, and yields a promise to wait for
 * it. A cancelled task ends at its `yield`, so it wipes its secrets in a `finally`.
 */
export type Task<Result> = Generator<Promise<unknown> | undefined, Result, void>;

/** Runs a task, and gives the event loop its turns. It fails as soon as the signal fires, whatever the task waits for. */
export async function runTask<Result>(task: Task<Result>, signal: AbortSignal | undefined): Promise<Result> {
  let interrupt: ((reason: unknown) => void) | undefined;
  const stopListening = whenAborted(signal, (reason) => interrupt?.(reason));
  const until = (event: Promise<unknown>): Promise<unknown> =>
    new Promise((resolve, reject) => {
      interrupt = reject;
      event.then(resolve, reject);
      throwIfAborted(signal);
    });
  try {
    for (;;) {
      throwIfAborted(signal);
      const step = task.next();
      if (step.done) return step.value;
      if (step.value) await until(step.value);
      for (let wait = pauseIfDue(); wait; wait = pauseIfDue()) await until(wait);
    }
  } finally {
    stopListening();
    task.return(undefined as Result);
  }
}

/** A task's `await`, for use with `yield*`. If the task is cancelled meanwhile, `drop` gets the result when it comes. */
export function* waitFor<Result>(answer: Result | PromiseLike<Result>, drop?: (result: Result) => void): Task<Result> {
  const promise = Promise.resolve(answer);
  let outcome: { result: Result } | { error: unknown } | undefined;
  let isWanted = false;
  try {
    yield promise.then(
      (result) => (outcome = { result }),
      (error) => (outcome = { error }),
    );
    isWanted = true;
  } finally {
    if (!isWanted) promise.then(drop).catch(() => undefined);
  }
  if (outcome && 'result' in outcome) return outcome.result;
  throw outcome?.error;
}
