import { bytePower, byteProduct, range, type Words } from './words.js';

const MODULUS = 0x11b;

/** The inverse in GF(2^8), then an affine map. */
const SBOX = range(256).map((byte) => {
  const inverse = bytePower(byte, 254, MODULUS);
  const spread = range(5).reduce((sum, shift) => sum ^ (inverse << shift), 0);
  return (spread ^ (spread >> 8) ^ 0x63) & 255;
});

/** Each is 16 bytes, column by column. SNOW-V's round key is zero, so it is left out. */
export interface AesRound {
  readonly input: Words;
  readonly subBytes: Words;
  readonly shiftRows: Words;
  readonly mixColumns: Words;
}

export function aesRound(input: Words): AesRound {
  const subBytes = input.map((byte) => SBOX[byte]);
  const shiftRows = range(16).map((i) => subBytes[(5 * i) % 16]);
  const mixColumns = range(16).map((i) =>
    [2, 3, 1, 1].reduce(
      (sum, factor, down) => sum ^ byteProduct(shiftRows[(i & 12) + ((i + down) % 4)], factor, MODULUS),
      0,
    ),
  );
  return { input, subBytes, shiftRows, mixColumns };
}
