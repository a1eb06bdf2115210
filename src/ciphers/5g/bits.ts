// Data whose length is counted in bits.
import { SnowmeltError } from '../../errors.js';
import { describe, invalid } from '../../input/describe.js';

const MAX_BITS = 2 ** 32 - 1;

/** The bits in `length` bytes of data. `given` is the option called `name`, which may say that the last byte is partial. */
export function asBits(name: string, given: unknown, length: number): number {
  const bits = given === undefined ? 8 * length : asPartial(name, given, length);
  if (bits <= MAX_BITS) return bits;
  throw new SnowmeltError('LIMIT_EXCEEDED', `5G's algorithms take ${MAX_BITS} bits at most, but got ${bits}.`);
}

function asPartial(name: string, given: unknown, length: number): number {
  const least = Math.max(0, 8 * length - 7);
  if (Number.isInteger(given) && (given as number) >= least && (given as number) <= 8 * length) return given as number;
  const expected = `a whole number from ${least} to ${8 * length} for ${length} bytes`;
  throw invalid(name, expected, typeof given === 'number' ? `${given}` : describe(given));
}

export function clearSpareBits(output: Uint8Array, bits: number): void {
  if (bits % 8 > 0) output[bits >>> 3] &= 0xff00 >> (bits % 8);
}
