// ChaCha and Salsa20 as an exercise: what a right program prints, and what the usual wrong ones do.
import { type ArxInputs, initialState, runRounds, stateWithin } from '../trace/arx.js';
import type { Design } from '../trace/arx-designs.js';
import { add, range, toBytes, type Words, xor } from '../trace/words.js';
import { BYTE_FORMS, type Checkpoint, type Expected, lazily, swapEach, swapWord, words } from './checkpoint.js';
import { BLOCKS, type Fault, inputCheckpoints, misreadings, WRITTEN_BIG_ENDIAN } from './common.js';
import type { Exercise } from './verdict.js';

/** Everything that a program could do differently. */
interface Program extends ArxInputs {
  readonly design: Design;
  readonly counterStep: number;
  load(state: Words): Words;
  feed(mixed: number, initial: number): number;
  write(bytes: Words): Words;
}

function blockOf(program: Program, block: number): Checkpoint[] {
  const { design, counter, counterStep, load, feed, write } = program;
  const of = block === 0 ? '' : ` of block ${block + 1}`;
  const initial = load(initialState(design, { ...program, counter: (counter + block * counterStep) >>> 0 }));
  const rounds = runRounds(design, initial, program.rounds);
  const final = rounds[rounds.length - 1].after.map((word, i) => feed(word, initial[i]));
  const mixing = rounds.flatMap((round, i) =>
    round.quarters.flatMap(({ values }, last) => {
      const place = `round ${i + 1}, quarter-round ${last + 1}${of}`;
      const [entering, leaving] = [values[0], values[values.length - 1]].map((all) => all.slice(0, 4));
      const state = stateWithin(round, (quarter) => (quarter <= last ? design.operations.length : 0));
      return [
        words('quarter', `a to d before ${place}`, entering, 'detail', [...'abcd']),
        words('quarter', `a to d after ${place}`, leaving, 'detail', [...'abcd']),
        last < 3
          ? words('state', `the state after ${place}`, state, 'detail')
          : words('state', `the state after round ${i + 1}${of}`, state, i === rounds.length - 1 ? 'unfed' : 'state'),
      ];
    }),
  );
  const keystream = { name: `the keystream${of}`, bytes: write(toBytes(final)), labels: [], forms: BYTE_FORMS };
  return [
    words('initial', `the initial state${of}`, initial),
    ...mixing,
    words('state', `the state after the feed-forward${of}`, final, 'output'),
    { ...keystream, series: 'keystream', role: 'output' },
  ];
}

function rotationFaults(design: Design): Fault<Program>[] {
  const turned = (change: (amount: number) => number): Partial<Program> => ({
    design: { ...design, operations: design.operations.map((one) => ({ ...one, amount: change(one.amount) })) },
  });
  const amounts = design.operations.filter(({ kind }) => kind === 'rotate').map(({ amount }) => amount);
  const right = `${design.name} rotates left by ${amounts.join(', ')}, in that order.`;
  const swaps = amounts.flatMap((x, i) => amounts.slice(i + 1).map((y) => [x, y]));
  return [
    [`Rotation: you rotate right. ${right}`, turned((amount) => 32 - amount)],
    ...swaps.map(
      ([x, y]): Fault<Program> => [
        `Rotation: you have ${x} and ${y} the other way round. ${right}`,
        turned((amount) => (amount === x ? y : amount === y ? x : amount)),
      ],
    ),
    ...amounts.flatMap((x) =>
      range(32).map(
        (y): Fault<Program> => [
          `Rotation: you rotate by ${y} where it should be ${x}. ${right}`,
          turned((amount) => (amount === x ? y : amount)),
        ],
      ),
    ),
  ];
}

function faultsOf(right: Program): Fault<Program>[] {
  const { design, counter, rounds } = right;
  const adding = 'Add the initial state to the mixed one, word by word.';
  const swapped = (state: Words): Words =>
    state.map((word, i) => (design.roles[i] === 'counter' ? word : swapWord(word, 4)));
  const readings: Fault<Program>[] = [
    ...misreadings(right, 4),
    [
      'Byte order: you read the constants, the key and the nonce as big-endian words. Read the lowest byte first.',
      { load: swapped },
    ],
  ];
  const write = (bytes: Words): Words => swapEach(bytes, 4);
  return [
    ...readings,
    [`The feed-forward is missing. ${adding}`, { feed: (mixed) => mixed }],
    [`The feed-forward uses XOR. ${adding}`, { feed: xor }],
    [
      'The feed-forward adds the mixed state to itself. Run the rounds on a copy, and keep the initial state.',
      { feed: (mixed) => add(mixed, mixed) },
    ],
    ['The counter never moves, so each block repeats the first. Add 1 to it for every 64 bytes.', { counterStep: 0 }],
    [WRITTEN_BIG_ENDIAN, { write }],
    ...readings.map(
      ([advice, change]): Fault<Program> => [`${advice} Write the keystream that way too.`, { ...change, write }],
    ),
    ...[2, 64].map(
      (counterStep): Fault<Program> => [
        `The counter moves by ${counterStep}. Add 1 to it for every 64 bytes.`,
        { counterStep },
      ],
    ),
    ...[...new Set([0, 1, (counter - 1) >>> 0, (counter + 1) >>> 0])].map(
      (first): Fault<Program> => [
        `The first counter: you start at ${first}, but the counter here is ${counter}. Change one of them.`,
        { counter: first },
      ],
    ),
    ['Byte order: your counter is big-endian. It is a plain number, in one word.', { counter: swapWord(counter, 4) }],
    ...[...new Set([2 * rounds, rounds >> 1 || 1, 8, 12, 20, rounds + 2, Math.max(1, rounds - 2)])].map(
      (count): Fault<Program> => [
        `The number of rounds: you run ${count}, but it is ${rounds} here. A double round counts as two.`,
        { rounds: count },
      ],
    ),
    [
      `Every round of yours mixes columns. Every second one should mix ${design.rounds[1].kind}s.`,
      { design: { ...design, rounds: [design.rounds[0], design.rounds[0]] } },
    ],
    ...rotationFaults(design),
  ];
}

export function arxExercise(design: Design, inputs: ArxInputs): Exercise {
  const same = (values: Words): Words => values;
  const right: Program = { ...inputs, design, counterStep: 1, load: same, feed: add, write: same };
  const expectedOf = (program: Program): Expected =>
    lazily(BLOCKS, (block) => [...(block === 0 ? inputCheckpoints(inputs) : []), ...blockOf(program, block)]);
  return {
    expected: expectedOf(right),
    mistakes: faultsOf(right).map(([advice, change]) => ({ advice, expected: expectedOf({ ...right, ...change }) })),
  };
}
