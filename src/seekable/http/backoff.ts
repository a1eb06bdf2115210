// When to send a request again.
import { unlessAborted } from '../../input/signal.js';

/** The statuses of a server that may be well again soon. */
export const PASSING_STATUSES: readonly number[] = [429, 500, 502, 503, 504];

const FIRST_DELAY_MS = 200;
const MAX_DELAY_MS = 20_000;

/** Waits for `ms`, or less if `event` comes first, and tells whether it did. The signal fails it. It leaves no timer. */
export function waitAtMost(ms: number, signal: AbortSignal, event?: Promise<void>): Promise<boolean> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const race = (): Promise<boolean> =>
    new Promise((resolve) => {
      timer = setTimeout(() => resolve(false), ms);
      event?.then(() => resolve(true));
    });
  return unlessAborted(signal, race).finally(() => clearTimeout(timer));
}

/** Retry-After is a number of seconds, or a date. */
function requestedDelay(retryAfter: string): number {
  const delay = /^\d+$/.test(retryAfter) ? 1000 * Number(retryAfter) : Date.parse(retryAfter) - Date.now();
  return Number.isNaN(delay) ? 0 : delay;
}

/** Waits twice as long after each failure in a row. It varies, so that clients that failed together do not return together. */
export async function backOff(failures: number, retryAfter: string | null, signal: AbortSignal): Promise<void> {
  const own = FIRST_DELAY_MS * 2 ** (failures - 1) * (0.5 + Math.random() / 2);
  const delay = Math.min(Math.max(own, requestedDelay(retryAfter ?? '')), MAX_DELAY_MS);
  await waitAtMost(delay, signal);
}
