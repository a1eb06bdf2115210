import { nextTurn } from '#platform';

/** How long work may hold the event loop. All streams share it, so many at once hold it no longer. */
const TURN_MS = 10;

let turnStart = 0;
let pause: Promise<void> | undefined;

/** A promise to wait for once the turn is used up, so that timers, I/O and signals get theirs. */
export function pauseIfDue(): Promise<void> | undefined {
  // The clock may be set back.
  if (pause === undefined && Math.abs(Date.now() - turnStart) >= TURN_MS) {
    pause = nextTurn().then(() => {
      pause = undefined;
      turnStart = Date.now();
    });
  }
  return pause;
}

/** Long work, which yields wherever it may be paused or given up. It wipes its secrets in a `finally`. */
export type Task<Result> = Generator<void, Result, void>;

/** `check` is called before each step, and stops the task by throwing. */
export async function runTask<Result>(task: Task<Result>, check: () => void): Promise<Result> {
  try {
    for (;;) {
      check();
      const step = task.next();
      if (step.done) return step.value;
      const pause = pauseIfDue();
      if (pause) await pause;
    }
  } finally {
    task.return(undefined as Result);
  }
}
