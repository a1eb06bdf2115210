import { describe, invalid } from './describe.js';

export function asCount(name: string, value: unknown): number {
  if (Number.isSafeInteger(value) && (value as number) >= 0) return value as number;
  throw invalid(name, 'a whole number from 0 to 2^53 - 1', typeof value === 'number' ? `${value}` : describe(value));
}

export function asPosition(value: unknown): bigint {
  if (typeof value !== 'bigint') return BigInt(asCount('position', value));
  if (value < 0n) throw invalid('position', '0 or more', `${value}`);
  return value;
}
