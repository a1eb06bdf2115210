import { unlessAborted } from '../../input/signal.js';

/** Waits for `ms`, or less if `event` comes first, and tells whether it did. The signal fails it. It leaves no timer. */
export async function waitAtMost(ms: number, signal: AbortSignal, event?: Promise<void>): Promise<boolean> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const race = (): Promise<boolean> =>
    new Promise((resolve, reject) => {
      timer = setTimeout(() => resolve(false), ms);
      event?.then(() => resolve(true), reject);
    });
  return unlessAborted(signal, race).finally(() => clearTimeout(timer));
}
