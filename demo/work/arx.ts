// ChaCha and Salsa20 as an exercise. Its numbers are BigInts, so that a program can forget to cut them to 32 bits.
import { type ArxInputs, initialState } from '../trace/arx.js';
import type { Design } from '../trace/arx-designs.js';
import { range, swapEach, toBytes, toWords } from '../trace/words.js';
import { commonMistakes, type Exercise, lazily, type Program, reversing, state, WRITING } from './exercise.js';

/** Everything that a program could do differently. */
interface Code extends ArxInputs {
  readonly design: Design;
  readonly counterStep?: number;
  readonly isByValue?: true;
  readonly isBigEndian?: true;
  add?(x: bigint, y: bigint): bigint;
  rotate?(x: bigint, count: bigint): bigint;
  feed?(mixed: bigint, initial: bigint): bigint;
}

const cut = (x: bigint, bits = 32): bigint => BigInt.asUintN(bits, x);
const sum = (x: bigint, y: bigint): bigint => x + y;
const spill = (x: bigint, count: bigint): bigint => (x << count) | (x >> (32n - count));
const swapped = (word: number): number => toWords(swapEach(toBytes([word]), 4))[0];

function blockOf(code: Code, block: number): ReturnType<Program['block']> {
  const { design, rounds, counter, counterStep = 1, isBigEndian } = code;
  const { add = (p, q) => cut(p + q), rotate = (p, count) => cut(spill(p, count)), feed = add } = code;
  const loaded = initialState(design, { ...code, counter: counter + block * counterStep });
  const initial = loaded.map((word, i) => BigInt(isBigEndian && design.roles[i] !== 'counter' ? swapped(word) : word));
  const [x, of] = [[...initial], block === 0 ? '' : ` of block ${block + 1}`];
  const states = [state(`the initial state${of}`, x.map(Number), 4, 0)];
  for (const round of range(rounds)) {
    for (const [quarter, places] of design.rounds[round % 2].groups.entries()) {
      const [name, v] = [`round ${round + 1}, quarter-round ${quarter + 1}${of}`, places.map((place) => x[place])];
      states.push(state(`a to d before ${name}`, v.map(Number), 4, round));
      for (const { kind, target, sources, amount } of design.operations) {
        const [p, q] = [v[sources[0]], v[sources[1]]];
        v[target] = kind === 'rotate' ? rotate(p, BigInt(amount)) : kind === 'add' ? add(p, q) : p ^ q;
      }
      states.push(state(`a to d after ${name}`, v.slice(0, 4).map(Number), 4, round));
      if (!code.isByValue) for (const [i, place] of places.entries()) x[place] = v[i];
      if (quarter < 3) states.push(state(`the state after ${name}`, x.map(Number), 4, round));
    }
    states.push(state(`the state after round ${round + 1}${of}`, x.map(Number), 4, round + 1));
  }
  const sums = x.map((word, i) => feed(word, initial[i]));
  states.push(state(`the state after the feed-forward${of}`, sums.map(Number), 4, rounds + 1));
  return { states, keystream: toBytes(sums.map((word) => Number(cut(word)))) };
}

const ADDING = 'Add the initial state to the mixed one, word by word, and write out the sums.';
const MASKING = 'Cut each result to 32 bits, with & 0xffffffff.';
const MISREADING = 'Byte order: you read the constants, key and nonce as big-endian words. Read the lowest byte first.';

const ARITHMETIC: Record<string, Partial<Code>> = {
  [MISREADING]: { isBigEndian: true },
  'Your quarter-round takes its words by value, so the rounds change nothing. Store its results.': { isByValue: true },
  [`The feed-forward is missing, or you write out the array from before it. ${ADDING}`]: { feed: (mixed) => mixed },
  [`The wrong array: you write out the initial state. ${ADDING}`]: { feed: (_, initial) => initial },
  [`The feed-forward uses XOR. ${ADDING}`]: { feed: (mixed, initial) => mixed ^ initial },
  'The feed-forward adds the mixed state to itself. Run the rounds on a copy.': { feed: (mixed) => cut(2n * mixed) },
  [`The feed-forward’s sums have no mask. ${MASKING}`]: { feed: sum },
  [`Your sums have no mask. ${MASKING}`]: { add: sum },
  [`The sums in your rounds have no mask. ${MASKING}`]: { add: sum, rotate: (x, n) => cut(x << n) | (x >> (32n - n)) },
  [`Your rotation has no mask. ${MASKING}`]: { rotate: spill },
  [`Your sums and your rotation have no mask. ${MASKING}`]: { add: sum, rotate: spill },
  'Your words have 64 bits. Use uint32_t.': { add: (x, y) => cut(x + y, 64), rotate: (x, n) => cut(spill(x, n), 64) },
  'Your words are signed. Use uint32_t, or >>> in Java.': { rotate: (x, n) => cut(spill(BigInt.asIntN(32, x), n)) },
  'You shift where you should rotate. Bring the lost bits back on the right.': { rotate: (x, n) => cut(x << n) },
  'The counter never moves. Add 1 to it for every 64 bytes.': { counterStep: 0 },
  'The counter moves by 2. Add 1 to it for every 64 bytes.': { counterStep: 2 },
  'The counter moves by 64. Add 1 to it for every 64 bytes.': { counterStep: 64 },
};

export function arxExercise(design: Design, inputs: ArxInputs): Exercise {
  const { counter, rounds } = inputs;
  const programOf = (code: Partial<Code>): Program => lazily((i) => blockOf({ ...inputs, design, ...code }, i));
  const mistakes = commonMistakes(inputs, 4, programOf);
  function add(advice: string, code: Partial<Code>): void {
    mistakes[advice] = programOf(code);
  }
  for (const [advice, code] of Object.entries(ARITHMETIC)) add(advice, code);
  mistakes[`${MISREADING} Also, ${WRITING}`] = reversing(mistakes[MISREADING], 4);
  for (const first of [0, 1, (counter - 1) >>> 0, counter + 1])
    add(`The first counter: you start at ${first}, but the counter here is ${counter}.`, { counter: first });
  add('Byte order: your counter is big-endian. It is a plain number, in one word.', { counter: swapped(counter) });
  for (const count of [...range(23).slice(1), 2 * rounds])
    add(`The rounds: you run ${count}, but there are ${rounds} here. A double round counts as two.`, { rounds: count });
  const onlyColumns = { ...design, rounds: [design.rounds[0], design.rounds[0]] };
  add(`All your rounds mix columns. Every second one should mix ${design.rounds[1].kind}s.`, { design: onlyColumns });

  const amounts = design.operations.flatMap(({ kind, amount }) => (kind === 'rotate' ? amount : []));
  function addRotation(what: string, change: (amount: number) => number): void {
    const advice = `Rotation: you ${what}. ${design.name} rotates left by ${amounts.join(', ')}, in that order.`;
    add(advice, { rotate: (x, n) => cut(spill(x, BigInt(change(Number(n))))) });
  }
  addRotation('rotate right', (n) => 32 - n);
  for (const [i, x] of amounts.entries()) {
    for (const y of amounts.slice(i + 1)) addRotation(`swap ${x} and ${y}`, (n) => (n === x ? y : n === y ? x : n));
    for (const y of range(32)) addRotation(`rotate by ${y} where it should be ${x}`, (n) => (n === x ? y : n));
  }
  return { ...inputs, right: programOf({}), mistakes };
}
