// A cycle-by-cycle model of the small cores in native/rtl. The tests hold every register and signal here to GHDL's.
import { quarterRound } from './arx.js';
import { CHACHA, CONSTANTS } from './arx-designs.js';
import { add, range, type Words, xorAll } from './words.js';

export type Units = 1 | 4;
export type Phase = 'idle' | 'loading' | 'mixing' | 'emitting' | 'spent';

export const ROUNDS = 20;

export interface Inputs {
  readonly reset: boolean;
  readonly startValid: boolean;
  readonly inValid: boolean;
  readonly inLast: boolean;
  readonly outReady: boolean;
  readonly key: Words;
  readonly nonce: Words;
  readonly counter: number;
  readonly inData: Words;
}

export interface Registers {
  readonly phase: Phase;
  readonly key: Words;
  readonly nonce: Words;
  readonly count: number;
  readonly state: Words;
  readonly round: number;
  readonly part: number;
}

export interface Signals
  extends Readonly<
    Record<
      | 'startReady'
      | 'inReady'
      | 'outValid'
      | 'exhausted'
      | 'start'
      | 'load'
      | 'mix'
      | 'diagonal'
      | 'beat'
      | 'advance'
      | 'clear',
      boolean
    >
  > {
  readonly initial: Words;
  /** For each unit: where in the register its four words are, and what it makes of them. */
  readonly selected: readonly Words[];
  readonly results: readonly Words[];
  readonly keystream: Words;
  readonly outData: Words;
}

/** Just before the clock rises. */
export interface Cycle {
  readonly inputs: Inputs;
  readonly registers: Registers;
  readonly signals: Signals;
}

const zeros = (count: number): number[] => Array<number>(count).fill(0);

export const CLEARED: Registers = {
  phase: 'idle',
  key: zeros(8),
  nonce: zeros(3),
  count: 0,
  state: zeros(16),
  round: 0,
  part: 0,
};

const isLastPart = (units: Units, { part }: Registers): boolean => part === 4 / units - 1;

export function settle(units: Units, registers: Registers, inputs: Inputs): Cycle {
  const { phase, key, nonce, count, state, round, part } = registers;
  const emit = phase === 'emitting' && !inputs.reset;
  const startReady = (phase === 'idle' || phase === 'spent') && !inputs.reset;
  const outValid = emit && inputs.inValid;
  const beat = outValid && inputs.outReady;
  const advance = beat && isLastPart(units, registers);

  const initial = [...CONSTANTS, ...key, count, ...nonce];
  const selected = CHACHA.rounds[round % 2].groups.slice(0, units);
  const keystream = range(4 * units).map((i) => add(state[i], initial[4 * part + i]));
  const signals: Signals = {
    startReady,
    inReady: emit && inputs.outReady,
    outValid,
    exhausted: phase === 'spent',
    start: startReady && inputs.startValid,
    load: phase === 'loading',
    mix: phase === 'mixing',
    diagonal: round % 2 === 1,
    beat,
    advance,
    clear: inputs.reset || (beat && inputs.inLast) || (advance && count === 2 ** 32 - 1),
    initial,
    selected,
    results: selected.map((words) => quarterRound(CHACHA, state, words).values.at(-1) as Words),
    keystream,
    outData: outValid ? xorAll(inputs.inData, keystream) : zeros(4 * units),
  };
  return { inputs, registers, signals };
}

function nextState(units: Units, { registers: { state }, signals }: Cycle): Words {
  if (signals.load) return signals.initial;
  const written = [...state];
  for (const [unit, words] of signals.selected.entries()) {
    for (const [row, word] of words.entries()) written[word] = signals.results[unit][row];
  }
  // Rows that have none below them to move up take the units' results as well, since that saves a choice.
  return range(16).map((i) =>
    !signals.mix && i + 4 * units < 16 ? state[i + 4 * units] : written[(i & 12) + ((i + units) % 4)],
  );
}

/** The registers once the clock has risen. */
export function tick(units: Units, cycle: Cycle): Registers {
  const { inputs, registers, signals } = cycle;
  if (signals.clear) return { ...CLEARED, phase: inputs.reset || inputs.inLast ? 'idle' : 'spent' };
  if (signals.start)
    return { ...registers, phase: 'loading', key: inputs.key, nonce: inputs.nonce, count: inputs.counter };
  if (!signals.load && !signals.mix && !signals.beat) return registers;

  const state = nextState(units, cycle);
  if (signals.load) return { ...registers, state, phase: 'mixing' };
  if (!isLastPart(units, registers)) return { ...registers, state, part: registers.part + 1 };
  if (signals.advance) return { ...registers, state, part: 0, phase: 'loading', count: registers.count + 1 };
  const round = (registers.round + 1) % ROUNDS;
  return { ...registers, state, part: 0, round, phase: round === 0 ? 'emitting' : 'mixing' };
}
