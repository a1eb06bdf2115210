// The code that all password hashes share: checking their common options, and running them on threads.
import { currentBackend } from '../engine/backends.js';
import { threads } from '../engine/threads/count.js';
import type { MixingSettings } from '../engine/threads/mixing.js';
import { asCallback } from '../input/callback.js';
import { asSignal, Cancellation, type SignalOptions } from '../input/signal.js';
import { type Secrets, withSecrets } from '../secrets.js';
import { runTask, type Task } from '../turns.js';

/** The options that every password hash takes, to cancel it and to follow its progress. */
export interface PasswordOptions extends SignalOptions {
  /**
   * Called with the fraction of the work that is done, which rises to 1. If it throws, the call fails with that error.
   */
  onProgress?: ((share: number) => void) | undefined;
}

export const MAX_WORD = 2 ** 32 - 1;
/** Progress is reported in steps of at least this size, so that a slow callback does not slow the work. */
const PROGRESS_STEP = 0.01;

/**
 * Runs the task that `begin` returns. The task must finish using the user's arrays and `secrets` before its first
 * yield.
 */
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
