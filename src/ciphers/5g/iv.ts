// Checks a packet's inputs, and lays them out as the 16-byte IV of each family of algorithms.
import { asSized } from '../../input/bytes.js';
import { describe, invalid } from '../../input/describe.js';
import { asWholeNumber } from '../../input/numbers.js';
import { asOptions } from '../../input/options.js';

/** What the 128-bit algorithms share, or the 256-bit ones. */
export interface KeySize {
  readonly keyLengths: readonly number[];
  /** The default tag length, and the greatest. */
  readonly tagLength: number;
  /** Runs the packet's getters, so call it before checking any buffer. `tagLength` is 0 for a cipher. */
  ivFor(packet: unknown, tagLength: number, isAead: boolean): Uint8Array;
}

const FIELDS = ['count', 'bearer', 'direction', 'extraIv'];
const EXTRA_IV_LENGTHS = [6];

function fieldsOf(packet: unknown): { readonly [name: string]: unknown } {
  if (packet === undefined) throw invalid('packet', 'an object', 'undefined');
  return asOptions(packet, FIELDS, 'packet');
}

function ivWithCountAt(at: number, given: unknown): Uint8Array {
  const count = asWholeNumber('count', given, 0, 2 ** 32 - 1);
  const iv = new Uint8Array(16);
  for (let i = 0; i < 4; i++) iv[at + i] = count >>> (24 - 8 * i);
  return iv;
}

const sixBitsOf = (bearer: unknown, direction: unknown): number =>
  (asWholeNumber('bearer', bearer, 0, 31) << 1) | asWholeNumber('direction', direction, 0, 1);

/** TS 33.401, annex B. NIA2 reads only the first 8 bytes. */
export const KEYS_128: KeySize = {
  keyLengths: [16],
  tagLength: 4,
  ivFor(packet) {
    const { count, bearer, direction, extraIv } = fieldsOf(packet);
    if (extraIv !== undefined) throw invalid('extraIv', 'left out for NEA2 and NIA2', describe(extraIv));
    const iv = ivWithCountAt(0, count);
    iv[4] = sixBitsOf(bearer, direction) << 2;
    return iv;
  },
};

/** TS 35.246. The first byte keeps apart the keystreams of each mode and tag length. */
export const KEYS_256: KeySize = {
  keyLengths: [32],
  tagLength: 16,
  ivFor(packet, tagLength, isAead) {
    const { count, bearer, direction, extraIv } = fieldsOf(packet);
    const iv = ivWithCountAt(8, count);
    iv[0] = (tagLength << 3) | (isAead ? 4 : 0);
    iv[1] = sixBitsOf(bearer, direction);
    if (extraIv !== undefined) iv.set(asSized('extraIv', extraIv, EXTRA_IV_LENGTHS), 2);
    return iv;
  },
};
