// Simulates native/rtl with GHDL, and synthesises it with Yosys.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Inputs, Units } from '../../demo/trace/accelerator.js';
import { hexWord, type Words } from '../../demo/trace/words.js';
import { filesIn, outputOf, ROOT, run } from './shell.js';

/** Each signal of the core, in binary, just before the clock rises. */
export type Sample = Readonly<Record<string, string>>;

export interface Synthesis {
  readonly luts: number;
  readonly flipFlops: number;
  readonly cells: Readonly<Record<string, number>>;
  /** The cells on the longest path between registers or ports. */
  readonly depth: number;
}

const FOLDER = 'build/rtl';
const GHDL_OPTIONS = ['--std=08', `--workdir=${FOLDER}`];

export async function analyse(): Promise<void> {
  for (const [tool, flag] of [
    ['ghdl', '--version'],
    ['yosys', '-V'],
  ]) {
    if (outputOf([tool, flag]) === undefined) throw new Error(`${tool} is not on PATH. Debian has it as a package.`);
  }
  rmSync(join(ROOT, FOLDER), { recursive: true, force: true });
  mkdirSync(join(ROOT, FOLDER), { recursive: true });
  const isFirst = (path: string): boolean => path.endsWith('_types.vhd');
  const [top, sources] = ['native/rtl/chacha20.vhd', filesIn('native/rtl', /\.vhd$/)];
  const parts = sources.filter((path) => !isFirst(path) && path !== top);
  await run([
    'ghdl',
    '-a',
    ...GHDL_OPTIONS,
    '-Wunused',
    '--warn-error',
    ...sources.filter(isFirst),
    ...parts,
    top,
    'test/rtl/testbench.vhd',
  ]);
}

function stimulusLine({ reset, startValid, inValid, inLast, outReady, key, nonce, counter, inData }: Inputs): string {
  const words = [...key, ...nonce, counter, ...inData].reverse();
  return `${[reset, startValid, inValid, inLast, outReady].map(Number).join('')} ${words.map((word) => hexWord(word)).join('')}\n`;
}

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

/** One sample for each set of inputs, after a cycle of reset. */
export async function simulate(units: Units, inputs: readonly Inputs[]): Promise<Sample[]> {
  const [stimulus, waveform] = [`${FOLDER}/stimulus.txt`, `${FOLDER}/units-${units}.vcd`];
  writeFileSync(join(ROOT, stimulus), [{ ...inputs[0], reset: true }, ...inputs].map(stimulusLine).join(''));
  const command = [
    'ghdl',
    '--elab-run',
    ...GHDL_OPTIONS,
    'testbench',
    `-gUNIT_COUNT=${units}`,
    `--vcd=${waveform}`,
    '--ieee-asserts=disable',
  ];
  await run(['sh', '-c', '"$@" <"$0"', stimulus, ...command]);
  return samplesIn(readFileSync(join(ROOT, waveform), 'latin1')).slice(1);
}

/** Lowest first. A word with an undefined bit is NaN. */
export function wordsIn(bits: string): Words {
  return (bits.match(/.{32}/g) ?? []).map((word) => Number(`0b${word}`)).reverse();
}

/** From one block's load to the next, in a simulation with no stalls. */
export function cyclesPerBlock(samples: readonly Sample[]): number {
  const [first, second] = samples.flatMap(({ load }, index) => (load === '1' ? [index] : []));
  return second - first;
}

export async function synthesise(units: Units): Promise<Synthesis> {
  const verilog = `${FOLDER}/units-${units}.v`;
  writeFileSync(
    join(ROOT, verilog),
    await run(['ghdl', '--synth', ...GHDL_OPTIONS, `-gUNIT_COUNT=${units}`, '--out=verilog', 'chacha20']),
  );
  const log = await run([
    'yosys',
    '-p',
    `read_verilog ${verilog}; synth_xilinx -family xc7 -top chacha20 -flatten -noiopad -noclkbuf -nowidelut; check -assert; stat; ltp t:FD* %n`,
  ]);
  const report = log.slice(log.lastIndexOf('Number of cells'));
  const cells = Object.fromEntries(
    [...report.matchAll(/^ {5}(\S+) +(\d+)$/gm)].map(([, name, count]) => [name, Number(count)]),
  );
  const total = (pattern: RegExp): number =>
    Object.entries(cells).reduce((sum, [name, count]) => sum + (pattern.test(name) ? count : 0), 0);
  // An inverter is a LUT too.
  return { luts: total(/^(LUT|INV)/), flipFlops: total(/^FD/), cells, depth: Number(/length=(\d+)/.exec(report)?.[1]) };
}
