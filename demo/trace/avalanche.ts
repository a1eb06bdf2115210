import { traceArx } from './arx.js';
import { CHACHA, type Design, SALSA } from './arx-designs.js';
import { type SnowVInputs, traceSnowV } from './snow-v.js';
import { bitsOf, toBytes, toWords, type Words, xorAll } from './words.js';

export const AVALANCHE_ROUNDS = 16;
/** Where each input starts, when their bits are counted in a row. All three ciphers have 8 bytes of nonce. */
export const FIRST_BITS = { key: 0, nonce: 256, counter: 320 } as const;
export const INPUT_BITS = 352;

export interface Spread {
  readonly name: string;
  /** Before the first round and after each: the 32-bit words of one state XOR those of the other. */
  readonly differences: readonly Words[];
  readonly shares: Words;
}

const filled = (nonce: Words, length: number): number[] => [...nonce, ...Array<number>(length - nonce.length).fill(0)];
const flipped = (bytes: Words, bit: number): Words => bytes.with(bit >> 3, bytes[bit >> 3] ^ (1 << (bit & 7)));
const differencesOf = ([first, second]: readonly Words[][]): Words[] =>
  first.map((state, i) => xorAll(state, second[i]));

/** `input` is the key, the nonce and the counter, in a row. */
function arxStates(design: Design, input: Words): Words[] {
  const { initial, rounds } = traceArx(design, {
    key: input.slice(0, 32),
    nonce: filled(input.slice(32, 40), design.nonceBytes),
    counter: toWords(input.slice(40))[0],
    rounds: AVALANCHE_ROUNDS,
  });
  return [initial, ...rounds.map(({ after }) => after)];
}

function snowVStates(inputs: SnowVInputs): Words[] {
  const { loaded, steps } = traceSnowV(inputs, 0);
  return [loaded, ...steps.map(({ after }) => after)].map(({ a, b, r1, r2, r3 }) =>
    toWords([...toBytes([...a, ...b], 2), ...r1, ...r2, ...r3]),
  );
}

export const countBits = (words: Words): number =>
  words
    .map((word) => bitsOf(word))
    .join('')
    .replaceAll('0', '').length;

/** Bit 0 is the lowest of the key's first byte. SNOW-V has no counter, so it is left out for those bits. */
export function avalanche(key: Words, nonce: Words, bit: number): Spread[] {
  const input = [...key, ...nonce, 0, 0, 0, 0];
  function spread(name: string, statesFor: (bytes: Words) => Words[]): Spread {
    const differences = differencesOf([input, flipped(input, bit)].map(statesFor));
    return { name, differences, shares: differences.map((words) => countBits(words) / (32 * words.length)) };
  }
  const ofSnowV = (bytes: Words): Words[] =>
    snowVStates({ key: bytes.slice(0, 32), nonce: filled(bytes.slice(32, 40), 16), gcm: false });
  return [
    ...[CHACHA, SALSA].map((design) => spread(design.name, (bytes) => arxStates(design, bytes))),
    ...(bit < FIRST_BITS.counter ? [spread('SNOW-V', ofSnowV)] : []),
  ];
}

/** After each step of the set-up: how many bits of the state the key's first bit has changed. */
export const snowVChangedBits = (inputs: SnowVInputs): number[] =>
  differencesOf([inputs, { ...inputs, key: flipped(inputs.key, 0) }].map(snowVStates))
    .slice(1)
    .map(countBits);
