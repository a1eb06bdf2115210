// The parts of Serpent that SOSEMANUK borrows.
import { range, rotl, toWords, type Words, xor, xorAll } from './words.js';

/** The outputs for the inputs 0 to f. */
export const SBOXES = [
  '38f1a65bed42709c',
  'fc27905a1be86d34',
  '86793cafd1e40b52',
  '0fb8c963d124a75e',
  '1f83c0b6254a9e7d',
  'f52b4a9c03e8d671',
  '72c5846be91fd3a0',
  '1df0e82b74ca9356',
];

/** One bit of each of four words; word 0 gives the lowest. */
export const nibbleAt = (words: Words, bit: number): number =>
  words.reduce((sum, word, i) => sum | (((word >>> bit) & 1) << i), 0);

export function substitute(box: number, words: Words): number[] {
  const outputs = range(32).map((bit) => Number.parseInt(SBOXES[box][nibbleAt(words, bit)], 16));
  return range(4).map((i) => outputs.reduce((word, output, bit) => xor(word, ((output >> i) & 1) << bit), 0));
}

function diffuse(words: Words): number[] {
  const [x0, x2] = [rotl(words[0], 13), rotl(words[2], 3)];
  const [x1, x3] = [rotl(words[1] ^ x0 ^ x2, 1), rotl(words[3] ^ x2 ^ (x0 << 3), 7)];
  return [rotl(x0 ^ x1 ^ x3, 5), x1, rotl(x2 ^ x3 ^ (x1 << 7), 22), x3];
}

export function subkeysOf(key: Words): Words[] {
  const w = toWords([...key, 1, ...Array<number>(32).fill(0)].slice(0, 32));
  for (const i of range(100)) w.push(rotl(w[i] ^ w[i + 3] ^ w[i + 5] ^ w[i + 7] ^ 0x9e3779b9 ^ i, 11));
  return range(25).map((j) => substitute((35 - j) % 8, w.slice(8 + 4 * j, 12 + 4 * j)));
}

/** The block after each number of rounds, from 0 to 24. The last includes the last subkey. */
export function serpent24(subkeys: readonly Words[], block: Words): Words[] {
  const states = [block];
  for (const round of range(24)) states.push(diffuse(substitute(round % 8, xorAll(states[round], subkeys[round]))));
  return states.with(24, xorAll(states[24], subkeys[24]));
}
