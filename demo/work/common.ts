// What the exercises of all the ciphers share.
import type { Words } from '../trace/words.js';
import { byteString, type Checkpoint, swapEach } from './checkpoint.js';

export interface KeyAndNonce {
  readonly key: Words;
  readonly nonce: Words;
}

/** What to tell the student, and what their program does differently. */
export type Fault<Program> = readonly [advice: string, change: Partial<Program>];

/** How many blocks of keystream are checked. */
export const BLOCKS = 32;

export const WRITTEN_BIG_ENDIAN =
  'Byte order: you write the keystream’s words highest byte first. Write the lowest byte first (little-endian).';

export const inputCheckpoints = ({ key, nonce }: KeyAndNonce): Checkpoint[] => [
  byteString('key', 'the key', key, 'detail'),
  byteString('nonce', 'the nonce', nonce, 'detail'),
];

/** Reading the inputs as big-endian words of `size` bytes. */
export function misreadings(inputs: KeyAndNonce, size: number): Fault<KeyAndNonce>[] {
  const [key, nonce] = [inputs.key, inputs.nonce].map((bytes) => swapEach(bytes, size));
  return Object.entries({ key: { key }, nonce: { nonce }, 'key and the nonce': { key, nonce } }).map(
    ([what, change]) => [`Byte order: you read the ${what} as big-endian words. Read the lowest byte first.`, change],
  );
}
