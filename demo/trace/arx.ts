import { CONSTANTS, type Design, type Operation, type RoundKind } from './arx-designs.js';
import { add, range, rotl, toBytes, toWords, type Words, xor, xorAll } from './words.js';

export interface ArxInputs {
  readonly key: Words;
  readonly nonce: Words;
  readonly counter: number;
  readonly rounds: number;
}

export interface QuarterRound {
  readonly words: Words;
  /** The variables on entry, and after each operation. */
  readonly values: readonly Words[];
}

export interface Round {
  readonly kind: RoundKind;
  readonly before: Words;
  readonly quarters: readonly QuarterRound[];
  readonly after: Words;
}

export interface ArxTrace {
  readonly initial: Words;
  readonly rounds: readonly Round[];
  /** After the rounds, before the feed-forward. */
  readonly mixed: Words;
  readonly final: Words;
  readonly keystream: Words;
}

export function initialState(design: Design, { key, nonce, counter }: ArxInputs): number[] {
  // Salsa20's counter has a second word, and ChaCha's does not.
  const count = [counter >>> 0, Math.floor(counter / 2 ** 32)];
  const supply = { constant: [...CONSTANTS], key: toWords(key), nonce: toWords(nonce), counter: count };
  return design.roles.map((role) => supply[role].shift() as number);
}

function perform({ kind, target, sources, amount }: Operation, values: Words): number[] {
  const [x, y] = sources.map((source) => values[source]);
  return values.with(target, kind === 'rotate' ? rotl(x, amount) : (kind === 'add' ? add : xor)(x, y));
}

export function quarterRound(design: Design, state: Words, words: Words): QuarterRound {
  const values = [[...design.variables].map((_, i) => (i < 4 ? state[words[i]] : 0))];
  for (const [i, operation] of design.operations.entries()) values.push(perform(operation, values[i]));
  return { words, values };
}

/** The matrix once each quarter-round has done `done(quarter)` operations. */
export function stateWithin(
  { before, quarters }: Pick<Round, 'before' | 'quarters'>,
  done: (quarter: number) => number,
): number[] {
  const state = [...before];
  for (const [quarter, { words, values }] of quarters.entries()) {
    for (const [place, word] of words.entries()) state[word] = values[done(quarter)][place];
  }
  return state;
}

export function runRounds(design: Design, initial: Words, count: number): Round[] {
  const rounds: Round[] = [];
  for (const i of range(count)) {
    const [before, { kind, groups }] = [rounds.at(-1)?.after ?? initial, design.rounds[i % 2]];
    const quarters = groups.map((words) => quarterRound(design, before, words));
    rounds.push({ kind, before, quarters, after: stateWithin({ before, quarters }, () => design.operations.length) });
  }
  return rounds;
}

export function traceArx(design: Design, inputs: ArxInputs): ArxTrace {
  const initial = initialState(design, inputs);
  const rounds = runRounds(design, initial, inputs.rounds);
  const mixed = rounds[rounds.length - 1].after;
  const final = mixed.map((word, i) => add(word, initial[i]));
  return { initial, rounds, mixed, final, keystream: toBytes(final) };
}

/** Each further 64 bytes take the next counter. */
export function encryptArx(design: Design, inputs: ArxInputs, message: Words): { keystream: Words; ciphertext: Words } {
  const blocks = range(Math.ceil(message.length / 64));
  const keystream = blocks.flatMap((i) => traceArx(design, { ...inputs, counter: inputs.counter + i }).keystream);
  return { keystream: keystream.slice(0, message.length), ciphertext: xorAll(message, keystream) };
}
