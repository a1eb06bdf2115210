// Prints the small cores' cycles from simulation, and their size on the paper's family of FPGAs.
import { CORES, compile } from './lib/rtl/cores.js';
import { paceOf } from './lib/rtl/speed.js';
import { synthesise } from './lib/rtl/synthesis.js';

for (const name of ['one-unit', 'four-units'] as const) {
  const core = await compile(name, CORES[name]);
  const [{ cyclesPerBlock }, { luts, flipFlops, cells }] = [await paceOf(core), await synthesise(core)];
  const counts = Object.entries(cells).map(([cell, count]) => `${count} ${cell}`);
  console.log(`${core.title}: ${cyclesPerBlock} cycles a block; ${luts} LUTs; ${flipFlops} flip-flops`);
  console.log(`  ${counts.join(', ')}`);
}
