// Checks a packet's inputs, and lays them out as the 16-byte IV of each family of algorithms.
import type { Iv } from '../../engine/operations/5g.js';
import { asSized } from '../../input/bytes.js';
import { describe, invalid } from '../../input/describe.js';
import { asWholeNumber } from '../../input/numbers.js';
import { asOptions } from '../../input/options.js';

/** The properties that all 5G algorithms with one key size (128 or 256 bits) share. */
export interface KeySize {
  readonly keyLengths: readonly number[];
  /** The default tag length in bytes, which is also the maximum. */
  readonly tagLength: number;
  /** Runs the packet's getters, so call it before checking any buffer. `tagLength` is 0 for a cipher. */
  ivFor(packet: unknown, tagLength: number, isAead: boolean): Iv;
}

const FIELDS = ['count', 'bearer', 'direction', 'extraIv'];
const EXTRA_IV_LENGTHS = [6];

function fieldsOf(packet: unknown): { readonly [name: string]: unknown } {
  if (packet === undefined) throw invalid('packet', 'an object', 'undefined');
  return asOptions(packet, FIELDS, 'packet');
}

/** Swaps the bytes of COUNT, which is big-endian in the IV. */
function countWord(given: unknown): number {
  const count = asWholeNumber('count', given, 0, 2 ** 32 - 1);
  return (count << 24) | ((count & 0xff00) << 8) | ((count >>> 8) & 0xff00) | (count >>> 24);
}

const sixBitsOf = (bearer: unknown, direction: unknown): number =>
  (asWholeNumber('bearer', bearer, 0, 31) << 1) | asWholeNumber('direction', direction, 0, 1);

/** TS 33.401, annex B: COUNT, then BEARER and DIRECTION at the top of byte 4. NIA2 reads only the first 8 bytes. */
export const KEYS_128: KeySize = {
  keyLengths: [16],
  tagLength: 4,
  ivFor(packet) {
    const { count, bearer, direction, extraIv } = fieldsOf(packet);
    if (extraIv !== undefined) throw invalid('extraIv', 'left out for NEA2 and NIA2', describe(extraIv));
    return [countWord(count), sixBitsOf(bearer, direction) << 2, 0];
  },
};

/**
 * TS 35.246: a byte that keeps apart the keystreams of each mode and tag length, a byte with BEARER and DIRECTION,
 * EXTRA_IV, and then COUNT.
 */
export const KEYS_256: KeySize = {
  keyLengths: [32],
  tagLength: 16,
  ivFor(packet, tagLength, isAead) {
    const { count, bearer, direction, extraIv } = fieldsOf(packet);
    const start = (tagLength << 3) | (isAead ? 4 : 0) | (sixBitsOf(bearer, direction) << 8);
    if (extraIv === undefined) return [start, 0, countWord(count)];
    const extra = asSized('extraIv', extraIv, EXTRA_IV_LENGTHS);
    const pairAt = (at: number): number => extra[at] | (extra[at + 1] << 8);
    return [start | (pairAt(0) << 16), pairAt(2) | (pairAt(4) << 16), countWord(count)];
  },
};
