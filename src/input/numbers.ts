import { describe, invalid } from './describe.js';

export function asCount(name: string, value: unknown): number {
  return asWholeNumber(name, value, 0, Number.MAX_SAFE_INTEGER);
}

export function asPosition(value: unknown): bigint {
  if (typeof value !== 'bigint') return BigInt(asCount('position', value));
  if (value < 0n) throw invalid('position', '0 or more', `${value}`);
  return value;
}

export function asWholeNumber(name: string, value: unknown, least: number, most: number): number {
  if (Number.isInteger(value) && (value as number) >= least && (value as number) <= most) return value as number;
  throw invalid(
    name,
    `a whole number from ${least} to ${most}`,
    typeof value === 'number' ? `${value}` : describe(value),
  );
}
