import { type AesRound, aesRound } from './aes-round.js';
import { range, toBytes, toWords, utf8, type Words, xorAll } from './words.js';

export const SET_UP_STEPS = 16;
export const TICKS = 8;

export interface SnowVInputs {
  readonly key: Words;
  readonly nonce: Words;
  readonly gcm: boolean;
  /** SNOW 5G in place of SNOW-V. It has no GCM mode. */
  readonly snow5g?: boolean;
}

interface RegisterDesign {
  readonly tap: number;
  /** What is XORed in if a 1 falls off cell 0 as it shifts left, and off cell 8 as it shifts right. */
  readonly times: number;
  readonly over?: number;
}

/** The three places in which SNOW 5G differs from SNOW-V. */
export interface Design {
  readonly name: string;
  /** How many bytes an addition takes as one number. */
  readonly addendBytes: 2 | 4;
  /** The first of the eight cells of A that are T2. */
  readonly t2From: 0 | 8;
  readonly registers: { readonly a: RegisterDesign; readonly b: RegisterDesign };
}

const SNOW_V: Design = {
  name: 'SNOW-V',
  addendBytes: 4,
  t2From: 0,
  registers: { a: { tap: 1, times: 0x990f, over: 0xcc87 }, b: { tap: 3, times: 0xc963, over: 0xe4b1 } },
};

export const SNOW_5G: Design = {
  name: 'SNOW 5G',
  addendBytes: 2,
  t2From: 8,
  registers: { a: { tap: 7, times: 0x4a6d }, b: { tap: 8, times: 0xcc87 } },
};

export const designOf = ({ snow5g }: SnowVInputs): Design => (snow5g ? SNOW_5G : SNOW_V);

/** `a` and `b` are sixteen 16-bit cells; the others are 16 bytes. */
export interface SnowVState {
  readonly a: Words;
  readonly b: Words;
  readonly r1: Words;
  readonly r2: Words;
  readonly r3: Words;
}

/** The terms of one register's new cell, and their XOR. SNOW 5G has no `divided`. */
export interface Feedback {
  readonly other: number;
  readonly multiplied: number;
  readonly tapped: number;
  readonly divided?: number;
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

function addLanes({ addendBytes }: Design, x: Words, y: Words): number[] {
  const [left, right] = [toWords(x, addendBytes), toWords(y, addendBytes)];
  return toBytes(
    left.map((word, i) => (word + right[i]) % 256 ** addendBytes),
    addendBytes,
  );
}

const sigma = (bytes: Words): number[] => range(16).map((i) => bytes[4 * (i % 4) + (i >> 2)]);

export const tapsOf = ({ t2From }: Design, { a, b }: SnowVState): { t1: Words; t2: Words } => ({
  t1: toBytes(b.slice(8), 2),
  t2: toBytes(a.slice(t2From, t2From + 8), 2),
});

function feedback({ tap, times, over }: RegisterDesign, cells: Words, other: number): Feedback {
  const multiplied = ((cells[0] << 1) & 0xffff) ^ (cells[0] >> 15 ? times : 0);
  const result = other ^ multiplied ^ cells[tap];
  if (over === undefined) return { other, multiplied, tapped: cells[tap], result };
  const divided = (cells[8] >> 1) ^ (cells[8] & 1 ? over : 0);
  return { other, multiplied, tapped: cells[tap], divided, result: result ^ divided };
}

function step(design: Design, before: SnowVState, index: number, key: Words): SnowVStep {
  const { t1, t2 } = tapsOf(design, before);
  const r1PlusT1 = addLanes(design, before.r1, t1);
  const z = xorAll(r1PlusT1, before.r2);
  const r3XorT2 = xorAll(before.r3, t2);
  const beforeSigma = addLanes(design, before.r2, r3XorT2);
  const aes = [aesRound(before.r1), aesRound(before.r2)] as const;
  const afterFsm: SnowVState = { ...before, r1: sigma(beforeSigma), r2: aes[0].mixColumns, r3: aes[1].mixColumns };

  let state = afterFsm;
  const ticks = range(TICKS).map(() => {
    const [a, b] = [
      feedback(design.registers.a, state.a, state.b[0]),
      feedback(design.registers.b, state.b, state.a[0]),
    ];
    state = { ...state, a: [...state.a.slice(1), a.result], b: [...state.b.slice(1), b.result] };
    return { a, b, after: state };
  });

  if (index < SET_UP_STEPS)
    state = { ...state, a: [...state.a.slice(0, 8), ...xorAll(state.a.slice(8), toWords(z, 2))] };
  const keyHalf = { 14: key.slice(0, 16), 15: key.slice(16) }[index];
  const after = keyHalf ? { ...state, r1: xorAll(state.r1, keyHalf) } : state;
  return { before, t1, t2, r1PlusT1, z, r3XorT2, beforeSigma, aes, afterFsm, ticks, afterMixing: state, after };
}

export function traceSnowV(inputs: SnowVInputs, outputSteps = 8): SnowVTrace {
  const { key, nonce, gcm } = inputs;
  const zeros = Array<number>(16).fill(0);
  const loaded: SnowVState = {
    a: toWords([...nonce, ...key.slice(0, 16)], 2),
    b: toWords([...(gcm ? utf8('AlexEkd JingThom') : zeros), ...key.slice(16)], 2),
    r1: zeros,
    r2: zeros,
    r3: zeros,
  };
  const steps: SnowVStep[] = [];
  for (const i of range(SET_UP_STEPS + outputSteps))
    steps.push(step(designOf(inputs), steps.at(-1)?.after ?? loaded, i, key));
  const outputs = steps.slice(SET_UP_STEPS).map(({ z }) => z);
  if (!gcm) return { loaded, steps, keystream: outputs.flat() };
  return { loaded, steps, hashKey: outputs[0], tagMask: outputs[1], keystream: outputs.slice(2).flat() };
}
