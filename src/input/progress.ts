import { describe, invalid } from './describe.js';

type ProgressCallback = (done: number) => void;

export function asProgressCallback(value: unknown, name = 'onProgress'): ProgressCallback | undefined {
  if (value === undefined || typeof value === 'function') return value as ProgressCallback | undefined;
  throw invalid(name, 'a function', describe(value));
}
