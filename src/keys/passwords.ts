// What the calls that hash a password share: their options, and running on threads.
import { currentBackend } from '../engine/backends.js';
import { threads } from '../engine/threads/count.js';
import type { MixingSettings } from '../engine/threads/mixing.js';
import { asCallback } from '../input/callback.js';
import { asSignal, Cancellation, type SignalOptions } from '../input/signal.js';
import { type Secrets, withSecrets } from '../secrets.js';
import { runTask, type Task } from '../turns.js';

export interface PasswordOptions extends SignalOptions {
  /** Called with the share of the work that is done, which rises to 1. If it throws, the call fails. */
  onProgress?: ((share: number) => void) | undefined;
}

export const MAX_WORD = 2 ** 32 - 1;
/** Progress is told in steps of at least this, so that a slow callback does not slow the work. */
const PROGRESS_STEP = 0.01;

/** Runs the task that `begin` gives. That must be done with the user's arrays, and with `secrets`, at its first yield. */
export async function runPasswordTask<Result>(
  options: { signal?: unknown; onProgress?: unknown },
  begin: (settings: MixingSettings, secrets: Secrets) => Task<Result>,
): Promise<Result> {
  const [signal, onProgress] = [asSignal(options.signal), asCallback('onProgress', options.onProgress)];
  let told = 0;
  function report(share: number): void {
    if (share < Math.min(told + PROGRESS_STEP, 1) || told === 1 || cancellation.signal.aborted) return;
    told = share;
    try {
      onProgress?.(share);
    } catch (error) {
      cancellation.cancel(error);
    }
  }
  const settings = { backend: currentBackend(), threadLimit: threads(), report };
  const cancellation = new Cancellation(signal);
  return cancellation.run((either) => withSecrets((secrets) => runTask(begin(settings, secrets), either)));
}
