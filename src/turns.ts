// Pauses long work, so that timers, I/O and rendering can run on the calling thread. A "turn" is the time for which
// work may run between two pauses.
import { nextTurn } from '#platform';
import { throwIfAborted, whenAborted } from './input/signal.js';

/**
 * How long work may block the event loop. All streams share one turn, so many streams block it no longer than one does.
 */
const TURN_MS = 10;

/**
 * Paused work is woken in groups. Waking thousands of tasks in each turn, only for most of them to pause again, would
 * use up the turn.
 */
const GROUP_SIZE = 256;

let turnStart = 0;
let isHandingOutTurns = false;
const groups: { readonly turn: Promise<void>; wake(): void; size: number }[] = [];

// The absolute value is needed because the clock may be set back.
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
 * If the turn is used up, returns a promise to wait for. After waiting, call this again, because work that waited ahead
 * of you may have used up the new turn. Do not `await` anything else between this call and your work.
 */
export function pauseIfDue(): Promise<void> | undefined {
  if (!isTurnUsedUp()) return undefined;
  // Started on a fresh stack, because a stack overflow in the middle of it would leave a pause that never ends.
  if (!isHandingOutTurns) Promise.resolve().then(handOutTurns);
  isHandingOutTurns = true;
  let group = groups.at(-1);
  if (group === undefined || group.size === GROUP_SIZE) {
    let wake: (() => void) | undefined;
    const turn = new Promise<void>((resolve) => (wake = resolve));
    // A stack overflow in the executor is not thrown here. It rejects the promise, which is how the caller gets it.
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

/**
 * Runs a task, with pauses for the event loop. It rejects as soon as the signal is aborted, even while the task is
 * waiting.
 */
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

/**
 * The equivalent of `await` inside a task: use it with `yield*`. If the task is cancelled while it waits, `drop` gets
 * the result when it arrives.
 */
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
