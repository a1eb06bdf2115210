// The circuit on the other side of the accelerator's handshakes.
import { CLEARED, type Cycle, type Inputs, type Registers, settle, tick, type Units } from './accelerator.js';
import { chunks, range, toBytes, toWords, type Words } from './words.js';

export interface Job {
  readonly key: Words;
  readonly nonce: Words;
  readonly counter: number;
  readonly message: Words;
}

/** Overrides what the host would drive in a cycle, as for a stall or a reset. */
export type Disturbance = (index: number, inputs: Inputs) => Partial<Inputs>;

/** From the request to start until the message ends, the counter runs out, or a reset. */
export function runJob(
  units: Units,
  job: Job,
  disturb: Disturbance = () => ({}),
  before: Registers = CLEARED,
): Cycle[] {
  const beats = chunks(job.message, 16 * units).map((bytes) => toWords(range(16 * units).map((i) => bytes[i] ?? 0)));
  const cycles: Cycle[] = [];
  let [registers, sent, started] = [before, 0, false];
  do {
    const inputs: Inputs = {
      reset: false,
      startValid: !started,
      inValid: true,
      inLast: sent === beats.length - 1,
      outReady: true,
      key: toWords(job.key),
      nonce: toWords(job.nonce),
      counter: job.counter,
      inData: beats[sent],
    };
    const cycle = settle(units, registers, { ...inputs, ...disturb(cycles.length, inputs) });
    cycles.push(cycle);
    started ||= cycle.signals.start;
    sent += Number(cycle.signals.beat);
    registers = tick(units, cycle);
  } while (!cycles[cycles.length - 1].signals.clear);
  return cycles;
}

/** With one more cycle, in which the host is quiet, and the registers show how the job ended. */
export function withAftermath(units: Units, cycles: readonly Cycle[]): Cycle[] {
  const last = cycles[cycles.length - 1];
  const quiet = { ...last.inputs, inValid: false, inLast: false, inData: last.inputs.inData.map(() => 0) };
  return [...cycles, settle(units, tick(units, last), quiet)];
}

/** Whole beats, so it may be longer than the message. */
export const outputOf = (cycles: readonly Cycle[]): number[] =>
  cycles.flatMap(({ signals }) => (signals.beat ? toBytes(signals.outData) : []));
