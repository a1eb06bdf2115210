import { coreCount, setting } from '#platform';
import { MAX_THREADS } from '../../generated/layout.js';
import { invalid } from '../../input/describe.js';
import { asWholeNumber } from '../../input/numbers.js';

/** Past this, the calling thread cannot feed them, and each passphrase at work holds 256 MiB. */
const MOST_BY_DEFAULT = 8;

let count: number | undefined;

function firstCount(): number {
  const text = setting('SNOWMELT_THREADS');
  if (text === undefined) return Math.min(coreCount(), MOST_BY_DEFAULT);
  if (/^\d+$/.test(text)) return asWholeNumber('SNOWMELT_THREADS', Number(text), 0, MAX_THREADS);
  throw invalid('SNOWMELT_THREADS', `a whole number from 0 to ${MAX_THREADS}`, `"${text}"`);
}

/** How many background threads later streams, readers and asynchronous calls may use. */
export function threads(): number {
  count ??= firstCount();
  return count;
}

/** Sets that number, for all of them together. With 0, all work stays on the calling thread and in our own code. */
export function useThreads(newCount: number): void {
  count = asWholeNumber('count', newCount, 0, MAX_THREADS);
}
