import { type Contender, type Output, patternBytes, type Trial, type Work } from './work.js';

export interface Row extends Pick<Contender, 'name' | 'league' | 'backend'> {
  /** In MB/s, one for each size. */
  readonly speeds: number[];
  /** The calling thread's share of the processor time, from 0 to 1. */
  share?: number | undefined;
}

export interface Result extends Pick<Work, 'name' | 'sizes' | 'unit'> {
  readonly rows: readonly Row[];
}

/** A browser's clock ticks every 0.1 ms, so a sample cannot be much shorter. */
const SAMPLE_MS = 5;
const WARM_UP_MS = 60;
const ROUNDS = 40;
const MIN_ROUNDS = 8;
const BUDGET_MS = 6000;

export function joined(output: Output): Uint8Array {
  if (output instanceof Uint8Array) return output;
  if (output instanceof ArrayBuffer) return new Uint8Array(output);
  const bytes = new Uint8Array(output.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of output) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Warms the code up, and finds how many runs fill a sample. */
async function calibrate(trial: Trial): Promise<number> {
  let runs = 1;
  for (let spent = 0; ; ) {
    const ms = await trial.time(runs);
    spent += ms;
    if (ms < SAMPLE_MS) runs = Math.ceil(runs * Math.min(4, (1.1 * SAMPLE_MS) / ms));
    else if (spent >= WARM_UP_MS) return runs;
  }
}

/** The contenders take turns, so that a noisy moment hits all alike; each keeps its best sample. */
async function bestMsPerRun(trials: readonly Trial[], { followsItself }: Work): Promise<number[]> {
  const runs: number[] = [];
  for (const trial of trials) runs.push(await calibrate(trial));
  const best = trials.map(() => Number.POSITIVE_INFINITY);
  const deadline = performance.now() + BUDGET_MS;
  for (let round = 0; round < MIN_ROUNDS || (round < ROUNDS && performance.now() < deadline); round++) {
    for (const [i, trial] of trials.entries()) {
      if (followsItself) await trial.time(1);
      best[i] = Math.min(best[i], (await trial.time(runs[i])) / runs[i]);
    }
  }
  return best;
}

async function shareOf(trial: Trial, { cpuTimes }: Work): Promise<number | undefined> {
  const before = await cpuTimes?.();
  if (before === undefined) return undefined;
  await trial.time(2);
  const after = (await cpuTimes?.()) ?? before;
  return (after.callingThread - before.callingThread) / (after.process - before.process);
}

/** With `checkOnly`, every output is checked and nothing is timed. */
export async function measure(work: Work, checkOnly: boolean, onProgress: (size: number) => void): Promise<Result> {
  const rows = work.contenders.map(
    ({ name, league, backend }): Row => ({ name, league, ...(backend && { backend }), speeds: [] }),
  );
  for (const size of work.sizes) {
    onProgress(size);
    const data = patternBytes(size);
    const expected = joined(await work.expected(data));
    const trials: Trial[] = [];
    for (const contender of work.contenders) {
      const trial = await contender.prepare(data);
      const output = joined(await trial.output());
      if (!((await contender.check?.(output, data)) ?? sameBytes(output, expected))) {
        throw new Error(`${contender.name} gave a wrong result for ${work.name} at ${size} bytes`);
      }
      trials.push(trial);
    }
    if (checkOnly) continue;
    for (const [i, ms] of (await bestMsPerRun(trials, work)).entries()) {
      rows[i].speeds.push(size / ms / 1000);
      rows[i].share = await shareOf(trials[i], work);
    }
  }
  return { name: work.name, sizes: work.sizes, ...(work.unit && { unit: work.unit }), rows };
}
