import { traceArx } from './arx.js';
import { CHACHA, type Design, SALSA } from './arx-designs.js';
import { traceSnowV } from './snow-v.js';
import { bitsOf, toBytes, toWords, type Words, xorAll } from './words.js';

export const AVALANCHE_ROUNDS = 16;
/** The key's, then those of the 8 bytes of nonce that all three ciphers have. */
export const INPUT_BITS = 320;

export interface Spread {
  readonly name: string;
  /** Before the first round and after each: the 32-bit words of one state XOR those of the other. */
  readonly differences: readonly Words[];
  readonly shares: Words;
}

type States = (key: Words, nonce: Words) => Words[];

const filled = (nonce: Words, length: number): number[] => [...nonce, ...Array<number>(length - nonce.length).fill(0)];

const arxStates =
  (design: Design): States =>
  (key, nonce) => {
    const trace = traceArx(design, {
      key,
      nonce: filled(nonce, design.nonceBytes),
      counter: 0,
      rounds: AVALANCHE_ROUNDS,
    });
    return [trace.initial, ...trace.rounds.map(({ after }) => after)];
  };

const snowVStates: States = (key, nonce) => {
  const { loaded, steps } = traceSnowV({ key, nonce: filled(nonce, 16), gcm: false }, 0);
  return [loaded, ...steps.map(({ after }) => after)].map(({ a, b, r1, r2, r3 }) =>
    toWords([...toBytes([...a, ...b], 2), ...r1, ...r2, ...r3]),
  );
};

export const countBits = (words: Words): number =>
  words
    .map((word) => bitsOf(word))
    .join('')
    .replaceAll('0', '').length;

/** Bit 0 is the lowest of the key's first byte. */
export function avalanche(key: Words, nonce: Words, bit: number): Spread[] {
  const input = [...key, ...nonce];
  const flipped = input.with(bit >> 3, input[bit >> 3] ^ (1 << (bit & 7)));
  return Object.entries({ ChaCha: arxStates(CHACHA), Salsa20: arxStates(SALSA), 'SNOW-V': snowVStates }).map(
    ([name, statesFor]) => {
      const [first, second] = [input, flipped].map((bytes) => statesFor(bytes.slice(0, 32), bytes.slice(32)));
      const differences = first.map((state, round) => xorAll(state, second[round]));
      return { name, differences, shares: differences.map((words) => countBits(words) / (32 * words.length)) };
    },
  );
}
