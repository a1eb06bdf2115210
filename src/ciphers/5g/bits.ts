// Data whose length is counted in bits.
import { SnowmeltError } from '../../errors.js';
import { asWholeNumber } from '../../input/numbers.js';

const MAX_BITS = 2 ** 32 - 1;

/**
 * Returns the number of bits in `length` bytes of data. `given` is the value of the option `name`, which can say that
 * only a part of the last byte counts.
 */
export function asBits(name: string, given: unknown, length: number): number {
  const most = 8 * length;
  const bits = given === undefined ? most : asWholeNumber(name, given, Math.max(0, most - 7), most);
  if (bits <= MAX_BITS) return bits;
  throw new SnowmeltError('LIMIT_EXCEEDED', `5G's algorithms take ${MAX_BITS} bits at most, but got ${bits}.`);
}

export function clearSpareBits(output: Uint8Array, bits: number): void {
  if (bits % 8 > 0) output[bits >>> 3] &= 0xff00 >> (bits % 8);
}
