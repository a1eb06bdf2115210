// When to send a request again.
import { unlessAborted } from '../../input/signal.js';

/** The statuses of temporary failures, which are worth a retry. */
export const PASSING_STATUSES: readonly number[] = [429, 500, 502, 503, 504];

const FIRST_DELAY_MS = 200;
const MAX_DELAY_MS = 20_000;

/**
 * Waits for `ms` or until `event` resolves, and returns whether the event came first. It rejects if the signal fires,
 * and always clears its timer.
 */
export function waitAtMost(ms: number, signal: AbortSignal, event?: Promise<void>): Promise<boolean> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const race = (): Promise<boolean> =>
    new Promise((resolve) => {
      timer = setTimeout(() => resolve(false), ms);
      event?.then(() => resolve(true));
    });
  return unlessAborted(signal, race).finally(() => clearTimeout(timer));
}

/**
 * Exponential backoff: the wait doubles with each consecutive failure. Random jitter keeps clients that failed together
 * from retrying together.
 */
export async function backOff(failures: number, signal: AbortSignal, retryAfter?: string | null): Promise<undefined> {
  const own = FIRST_DELAY_MS * 2 ** (failures - 1) * (0.5 + Math.random() / 2);
  // Retry-After is a number of seconds, or a date.
  const asked = /^\d+$/.test(retryAfter ?? '') ? 1000 * Number(retryAfter) : Date.parse(retryAfter ?? '') - Date.now();
  await waitAtMost(Math.min(Math.max(own, asked || 0), MAX_DELAY_MS), signal);
}
