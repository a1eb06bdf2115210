// Synthesises a core with Yosys for the paper's family of FPGAs, Xilinx's 7 series.
import { run } from '../shell.js';
import type { Compiled } from './cores.js';

export interface Synthesis {
  readonly luts: number;
  readonly flipFlops: number;
  readonly cells: Readonly<Record<string, number>>;
}

export async function synthesise({ folder, entity }: Compiled): Promise<Synthesis> {
  const log = await run([
    'yosys',
    '-p',
    `read_verilog ${folder}/core.v; synth_xilinx -family xc7 -top ${entity} -flatten -noiopad -noclkbuf -nowidelut; check -assert; stat`,
  ]);
  const report = log.slice(log.lastIndexOf('Number of cells'));
  const cells = Object.fromEntries(
    [...report.matchAll(/^ {5}(\S+) +(\d+)$/gm)].map(([, name, count]) => [name, Number(count)]),
  );
  const total = (pattern: RegExp): number =>
    Object.entries(cells).reduce((sum, [name, count]) => sum + (pattern.test(name) ? count : 0), 0);
  // An inverter is a LUT too.
  return { luts: total(/^(LUT|INV)/), flipFlops: total(/^FD/), cells };
}
