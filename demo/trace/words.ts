// The traces are for teaching. Nothing in this folder is constant time.

export type Words = readonly number[];

export const add = (a: number, b: number): number => (a + b) >>> 0;
export const xor = (a: number, b: number): number => (a ^ b) >>> 0;
export const rotl = (word: number, count: number): number => ((word << count) | (word >>> (32 - count))) >>> 0;
export const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

export function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  return range(Math.ceil(items.length / size)).map((i) => items.slice(i * size, (i + 1) * size));
}

/** Little-endian, in words of `size` bytes. */
export function toWords(bytes: Words, size = 4): number[] {
  return chunks(bytes, size).map((group) => group.reduceRight((word, byte) => word * 256 + byte, 0));
}

export function toBytes(words: Words, size = 4): number[] {
  const bytes: number[] = [];
  for (const word of words) for (let i = 0; i < size; i++) bytes.push((word >>> (8 * i)) & 255);
  return bytes;
}

/** Reverses each group of `size` bytes. */
export const swapEach = (bytes: Words, size: number): number[] => chunks(bytes, size).flatMap((word) => word.reverse());

/** As long as `a`. */
export const xorAll = (a: Words, b: Words): number[] => a.map((value, i) => xor(value, b[i]));

export const hexWord = (word: number, digits = 8): string => word.toString(16).padStart(digits, '0');
export const spelled = (words: Words, digits = 8): string => words.map((word) => hexWord(word, digits)).join(' ');
export const bitsOf = (word: number, count = 32): string => word.toString(2).padStart(count, '0');
export const hexBytes = (bytes: Words): string => bytes.map((byte) => hexWord(byte, 2)).join('');
export const fromHex = (digits: string): number[] =>
  (digits.match(/\w\w/g) ?? []).map((pair) => Number.parseInt(pair, 16));
export const utf8 = (text: string): number[] => [...new TextEncoder().encode(text)];

/** A product in GF(2^8), modulo the 9-bit polynomial `modulus`. */
export function byteProduct(a: number, b: number, modulus: number): number {
  let product = 0;
  for (let bit = 7; bit >= 0; bit--)
    product = (product << 1) ^ (product & 128 ? modulus : 0) ^ ((b >> bit) & 1 ? a : 0);
  return product;
}

export function bytePower(base: number, exponent: number, modulus: number): number {
  return range(exponent).reduce((power) => byteProduct(power, base, modulus), 1);
}
