import { describe, invalid } from './describe.js';

/** Checks an optional callback, such as `onProgress`. */
export function asCallback<Args extends unknown[] = [done: number]>(
  name: string,
  value: unknown,
): ((...args: Args) => void) | undefined {
  if (value === undefined || typeof value === 'function') return value as ((...args: Args) => void) | undefined;
  throw invalid(name, 'a function', describe(value));
}
