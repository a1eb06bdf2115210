// Reads a core's inner signals from a simulation's waveform.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../shell.js';
import type { Compiled } from './cores.js';
import { type Clock, simulate } from './simulation.js';

/** Each signal of the core's own entity, in binary, just before the clock rises. */
export type Sample = Readonly<Record<string, string>>;

/** The testbench changes its inputs every 10 ns, and raises the clock halfway between. */
function samplesIn(waveform: string): Sample[] {
  const [declarations, changes] = waveform.split('$enddefinitions');
  const core = declarations.split('$scope module core $end')[1].split('$scope')[0];
  const names = new Map([...core.matchAll(/\$var \w+ \d+ (\S+) (\w+)/g)].map(([, code, name]) => [code, name]));
  const [samples, values]: [Sample[], Record<string, string>] = [[], {}];
  for (const line of changes.split('\n')) {
    if (/^#\d*5000000$/.test(line)) samples.push({ ...values });
    const [value, code] = line.startsWith('b') ? line.slice(1).split(' ') : [line[0], line.slice(1)];
    const name = value === '#' ? undefined : names.get(code);
    if (name) values[name] = value;
  }
  return samples;
}

/** One sample for each cycle that `host` drives. */
export async function record(core: Compiled, host: (clock: Clock) => Promise<unknown>): Promise<Sample[]> {
  const waveform = `${core.folder}/waveform.vcd`;
  await simulate(core, host, { options: [`--vcd=${waveform}`] });
  return samplesIn(readFileSync(join(ROOT, waveform), 'latin1')).slice(1);
}
