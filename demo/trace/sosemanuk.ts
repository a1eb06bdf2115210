import { serpent24, subkeysOf, substitute } from './serpent.js';
import {
  add,
  bytePower,
  byteProduct,
  chunks,
  range,
  rotl,
  toBytes,
  toWords,
  type Words,
  xor,
  xorAll,
} from './words.js';

export interface SosemanukInputs {
  readonly key: Words;
  readonly nonce: Words;
}

export interface SosemanukState {
  /** s0 to s9. */
  readonly cells: Words;
  readonly r1: number;
  readonly r2: number;
}

export interface SosemanukStep {
  readonly before: SosemanukState;
  /** s1, or s1 XOR s8 if R1 was odd. */
  readonly chosen: number;
  readonly f: number;
  readonly multiplied: number;
  readonly divided: number;
  readonly after: SosemanukState;
}

/** What four steps give. */
export interface SosemanukOutput {
  readonly f: Words;
  readonly substituted: Words;
  readonly dropped: Words;
  readonly z: Words;
}

export interface SosemanukTrace {
  readonly subkeys: readonly Words[];
  /** The IV after these numbers of Serpent's rounds. */
  readonly serpent: Readonly<Record<12 | 18 | 24, Words>>;
  readonly loaded: SosemanukState;
  readonly steps: readonly SosemanukStep[];
  readonly outputs: readonly SosemanukOutput[];
  readonly keystream: Words;
}

export const MULTIPLIER = 0x54655307;
export const ROTATION = 7;
const MODULUS = 0x1a9;

/** Multiplies a byte by four powers of the field's generator, lowest byte first. */
function spreader(exponents: Words): (byte: number) => number {
  const factors = exponents.map((exponent) => bytePower(2, exponent, MODULUS));
  const table = range(256).map((byte) => toWords(factors.map((factor) => byteProduct(byte, factor, MODULUS)))[0]);
  return (byte) => table[byte];
}

/** What the byte that a shift pushes out adds to a product with α, and to one with α⁻¹. */
export const [spreadUp, spreadDown] = [spreader([239, 48, 245, 23]), spreader([64, 6, 39, 16])];

export const timesAlpha = (word: number): number => xor(word << 8, spreadUp(word >>> 24));
export const overAlpha = (word: number): number => xor(word >>> 8, spreadDown(word & 255));

function step(before: SosemanukState, rotation: number): SosemanukStep {
  const { cells: s } = before;
  const chosen = before.r1 & 1 ? xor(s[1], s[8]) : s[1];
  const [r1, r2] = [add(before.r2, chosen), rotl(Math.imul(before.r1, MULTIPLIER), rotation)];
  const [multiplied, divided] = [timesAlpha(s[0]), overAlpha(s[3])];
  const cells = [...s.slice(1), xor(s[9], multiplied ^ divided)];
  return { before, chosen, f: xor(add(s[9], r1), r2), multiplied, divided, after: { cells, r1, r2 } };
}

/** Another `rotation` gives what a faulty program would. */
export function traceSosemanuk({ key, nonce }: SosemanukInputs, stepCount = 40, rotation = ROTATION): SosemanukTrace {
  const subkeys = subkeysOf(key);
  const { 12: early, 18: middle, 24: late } = serpent24(subkeys, toWords(nonce));
  const loaded = {
    cells: [...late.toReversed(), middle[1], middle[3], ...early.toReversed()],
    r1: middle[0],
    r2: middle[2],
  };

  const steps: SosemanukStep[] = [];
  for (const _ of range(stepCount)) steps.push(step(steps.at(-1)?.after ?? loaded, rotation));
  const outputs = chunks(steps, 4).map((four): SosemanukOutput => {
    const [f, dropped] = [four.map((one) => one.f), four.map(({ before }) => before.cells[0])];
    const substituted = substitute(2, f);
    return { f, substituted, dropped, z: xorAll(substituted, dropped) };
  });
  const serpent = { 12: early, 18: middle, 24: late };
  return { subkeys, serpent, loaded, steps, outputs, keystream: outputs.flatMap(({ z }) => toBytes(z)) };
}
