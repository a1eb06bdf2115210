import { coreCount, setting } from '#platform';
import { MAX_THREADS } from '../../generated/layout.js';
import { invalid } from '../../input/describe.js';
import { asWholeNumber } from '../../input/numbers.js';

/** The calling thread cannot keep more threads than this busy. Also, each running passphrase hash holds 256 MiB. */
const MOST_BY_DEFAULT = 8;

let count: number | undefined;

function firstCount(): number {
  const text = setting('SNOWMELT_THREADS');
  if (text === undefined) return Math.min(coreCount(), MOST_BY_DEFAULT);
  if (/^\d+$/.test(text)) return asWholeNumber('SNOWMELT_THREADS', Number(text), 0, MAX_THREADS);
  throw invalid('SNOWMELT_THREADS', `a whole number from 0 to ${MAX_THREADS}`, `"${text}"`);
}

/**
 * Returns how many background threads new streams, readers and asynchronous calls can use, all together. The default is
 * the number of cores, up to 8. `useThreads`, or the environment variable `SNOWMELT_THREADS` in Node, changes it.
 *
 * @throws `INVALID_ARGUMENT` if `SNOWMELT_THREADS` is not a whole number from 0 to 64.
 * @example
 * ```js
 * import { threads, useThreads } from 'snowmelt';
 *
 * useThreads(Math.min(threads(), 2));
 * console.log(threads() <= 2); // true
 * ```
 */
export function threads(): number {
  count ??= firstCount();
  return count;
}

/**
 * Sets how many background threads new streams, readers and asynchronous calls can use, all together. Work that has
 * already started keeps its limit. Each Node worker or page has its own setting, and this call overrides the
 * environment variable `SNOWMELT_THREADS`. The output and the errors are the same with threads and without.
 *
 * @param newCount A whole number from 0 to 64. Without this call, the limit is the number of cores, up to 8. With 0,
 * all work stays on the calling thread and in snowmelt's own code, so no key goes to a Web Worker or to WebCrypto.
 * @throws `INVALID_ARGUMENT` if the count is not a whole number from 0 to 64.
 * @example
 * ```js
 * import { threads, useThreads } from 'snowmelt';
 *
 * useThreads(0);
 * console.log(threads()); // 0
 * ```
 */
export function useThreads(newCount: number): void {
  count = asWholeNumber('count', newCount, 0, MAX_THREADS);
}
