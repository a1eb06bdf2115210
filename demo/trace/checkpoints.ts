// The sequences of values that a student's own program is likely to print.
import { type ArxTrace, stateWithin } from './arx.js';
import type { SnowVTrace } from './snow-v.js';
import type { SosemanukTrace } from './sosemanuk.js';
import { chunks, hexBytes, hexWord, range, type Words } from './words.js';

export interface Checkpoint {
  readonly name: string;
  /** In hex: numbers with their highest digit first, or bytes in their own order. */
  readonly words: readonly string[];
  readonly labels: readonly string[];
}

export interface Series {
  readonly id: string;
  readonly label: string;
  readonly holds: 'numbers' | 'bytes';
  readonly checkpoints: readonly Checkpoint[];
}

const numbered = (prefix: string, count: number): string[] => range(count).map((i) => `${prefix}${i}`);

function numbers(name: string, words: Words, labels = numbered('word ', words.length), digits = 8): Checkpoint {
  return { name, words: words.map((word) => hexWord(word, digits)), labels };
}

function bytes(name: string, values: Words): Checkpoint {
  const words = chunks(values, 4).map(hexBytes);
  return { name, words, labels: words.map((_, i) => `bytes ${4 * i} to ${4 * i + 3}`) };
}

const series = (id: string, label: string, holds: Series['holds'], checkpoints: Checkpoint[]): Series => ({
  id,
  label,
  holds,
  checkpoints,
});

function keystream(values: Words): Series {
  return series(
    'keystream',
    'The keystream',
    'bytes',
    chunks(values, 16).map((line, i) => bytes(`keystream line ${i + 1}`, line)),
  );
}

export function arxSeries(trace: ArxTrace): Series[] {
  const initial = numbers('the initial state', trace.initial);
  const rounds = trace.rounds.map(({ after }, i) => numbers(`the state after round ${i + 1}`, after));
  const quarters = trace.rounds.flatMap((round, i) =>
    range(4).map((last) =>
      numbers(
        `the state after round ${i + 1}, quarter-round ${last + 1}`,
        stateWithin(round, (quarter) => (quarter <= last ? 12 : 0)),
      ),
    ),
  );
  const ends = [
    numbers('the state after all rounds', trace.mixed),
    numbers('the state after the feed-forward', trace.final),
  ];
  return [
    series('rounds', 'The initial state, then after each round', 'numbers', [initial, ...rounds]),
    series('quarters', 'The initial state, then after each quarter-round', 'numbers', [initial, ...quarters]),
    series('doubles', 'The initial state, then after each double round', 'numbers', [
      initial,
      ...rounds.filter((_, i) => i % 2),
    ]),
    series('ends', 'The initial state, after all rounds, and after the feed-forward', 'numbers', [initial, ...ends]),
    keystream(trace.keystream),
  ];
}

export function snowVSeries({ loaded, steps, keystream: output }: SnowVTrace): Series[] {
  const states = [
    { when: 'at the start', ...loaded },
    ...steps.map(({ after }, i) => ({ when: `after step ${i + 1}`, ...after })),
  ];
  const cellNames = [...numbered('a', 16), ...numbered('b', 16)];
  return [
    series(
      'z',
      'z of each step, from the first of the set-up',
      'bytes',
      steps.map(({ z }, i) => bytes(`z of step ${i + 1}`, z)),
    ),
    series(
      'cells',
      'a0 to a15 and b0 to b15, at the start and after each step',
      'numbers',
      states.map(({ when, a, b }) => numbers(`the LFSRs ${when}`, [...a, ...b], cellNames, 4)),
    ),
    series(
      'fsm',
      'R1, R2 and R3 after each step',
      'bytes',
      states
        .slice(1)
        .flatMap(({ when, r1, r2, r3 }) => [r1, r2, r3].map((value, i) => bytes(`R${i + 1} ${when}`, value))),
    ),
    keystream(output),
  ];
}

export function sosemanukSeries({ subkeys, loaded, steps, keystream: output }: SosemanukTrace): Series[] {
  const states = [loaded, ...steps.map(({ after }) => after)].map(({ cells, r1, r2 }, i) =>
    numbers(
      i === 0 ? 'the state after the set-up' : `the state after step ${i}`,
      [...cells, r1, r2],
      [...numbered('s', 10), 'R1', 'R2'],
    ),
  );
  return [
    series('states', 's0 to s9, R1 and R2, after the set-up and each step', 'numbers', states),
    series(
      'subkeys',
      'The 25 subkeys',
      'numbers',
      subkeys.map((words, i) => numbers(`subkey ${i}`, words)),
    ),
    series(
      'fsm',
      'R1, R2 and f of each step',
      'numbers',
      steps.map(({ after, f }, i) => numbers(`step ${i + 1}`, [after.r1, after.r2, f], ['R1', 'R2', 'f'])),
    ),
    keystream(output),
  ];
}
