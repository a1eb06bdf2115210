import { type AesRound, aesRound } from './aes-round.js';
import { add, range, toBytes, toWords, utf8, type Words, xorAll } from './words.js';

export const SET_UP_STEPS = 16;
export const TICKS = 8;

export interface SnowVInputs {
  readonly key: Words;
  readonly nonce: Words;
  readonly gcm: boolean;
}

/** `a` and `b` are sixteen 16-bit cells; the others are 16 bytes. */
export interface SnowVState {
  readonly a: Words;
  readonly b: Words;
  readonly r1: Words;
  readonly r2: Words;
  readonly r3: Words;
}

/** The four terms of one register's new cell, and their XOR. */
export interface Feedback {
  readonly other: number;
  readonly multiplied: number;
  readonly tapped: number;
  readonly divided: number;
  readonly result: number;
}

export interface SnowVStep {
  readonly before: SnowVState;
  readonly t1: Words;
  readonly t2: Words;
  readonly r1PlusT1: Words;
  readonly z: Words;
  readonly r3XorT2: Words;
  readonly beforeSigma: Words;
  readonly aes: readonly [AesRound, AesRound];
  readonly afterFsm: SnowVState;
  readonly ticks: readonly { readonly a: Feedback; readonly b: Feedback; readonly after: SnowVState }[];
  /** In the set-up, once z is in A; otherwise the same as after the ticks. */
  readonly afterMixing: SnowVState;
  /** In the last two steps of the set-up, R1 has also taken half of the key. */
  readonly after: SnowVState;
}

export interface SnowVTrace {
  readonly loaded: SnowVState;
  readonly steps: readonly SnowVStep[];
  /** GCM takes its hash key and its tag mask from the first two outputs after the set-up. */
  readonly hashKey?: Words;
  readonly tagMask?: Words;
  readonly keystream: Words;
}

export const REGISTERS = {
  a: { tap: 1, times: 0x990f, over: 0xcc87 },
  b: { tap: 3, times: 0xc963, over: 0xe4b1 },
} as const;

const addLanes = (x: Words, y: Words): number[] => toBytes(toWords(x).map((word, i) => add(word, toWords(y)[i])));
const sigma = (bytes: Words): number[] => range(16).map((i) => bytes[4 * (i % 4) + (i >> 2)]);

export const tapsOf = ({ a, b }: SnowVState): { t1: Words; t2: Words } => ({
  t1: toBytes(b.slice(8), 2),
  t2: toBytes(a.slice(0, 8), 2),
});

function feedback(name: 'a' | 'b', cells: Words, other: number): Feedback {
  const { tap, times, over } = REGISTERS[name];
  const multiplied = ((cells[0] << 1) & 0xffff) ^ (cells[0] >> 15 ? times : 0);
  const divided = (cells[8] >> 1) ^ (cells[8] & 1 ? over : 0);
  return { other, multiplied, tapped: cells[tap], divided, result: other ^ multiplied ^ cells[tap] ^ divided };
}

function step(before: SnowVState, index: number, key: Words): SnowVStep {
  const { t1, t2 } = tapsOf(before);
  const r1PlusT1 = addLanes(before.r1, t1);
  const z = xorAll(r1PlusT1, before.r2);
  const r3XorT2 = xorAll(before.r3, t2);
  const beforeSigma = addLanes(before.r2, r3XorT2);
  const aes = [aesRound(before.r1), aesRound(before.r2)] as const;
  const afterFsm: SnowVState = { ...before, r1: sigma(beforeSigma), r2: aes[0].mixColumns, r3: aes[1].mixColumns };

  let state = afterFsm;
  const ticks = range(TICKS).map(() => {
    const [a, b] = [feedback('a', state.a, state.b[0]), feedback('b', state.b, state.a[0])];
    state = { ...state, a: [...state.a.slice(1), a.result], b: [...state.b.slice(1), b.result] };
    return { a, b, after: state };
  });

  if (index < SET_UP_STEPS)
    state = { ...state, a: [...state.a.slice(0, 8), ...xorAll(state.a.slice(8), toWords(z, 2))] };
  const keyHalf = { 14: key.slice(0, 16), 15: key.slice(16) }[index];
  const after = keyHalf ? { ...state, r1: xorAll(state.r1, keyHalf) } : state;
  return { before, t1, t2, r1PlusT1, z, r3XorT2, beforeSigma, aes, afterFsm, ticks, afterMixing: state, after };
}

export function traceSnowV({ key, nonce, gcm }: SnowVInputs, outputSteps = 8): SnowVTrace {
  const zeros = Array<number>(16).fill(0);
  const loaded: SnowVState = {
    a: toWords([...nonce, ...key.slice(0, 16)], 2),
    b: toWords([...(gcm ? utf8('AlexEkd JingThom') : zeros), ...key.slice(16)], 2),
    r1: zeros,
    r2: zeros,
    r3: zeros,
  };
  const steps: SnowVStep[] = [];
  for (const i of range(SET_UP_STEPS + outputSteps)) steps.push(step(steps.at(-1)?.after ?? loaded, i, key));
  const outputs = steps.slice(SET_UP_STEPS).map(({ z }) => z);
  if (!gcm) return { loaded, steps, keystream: outputs.flat() };
  return { loaded, steps, hashKey: outputs[0], tagMask: outputs[1], keystream: outputs.slice(2).flat() };
}
