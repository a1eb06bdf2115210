// Prints the accelerator's cycles from simulation, and its size from synthesis.
import type { Units } from '../demo/trace/accelerator.js';
import { runJob } from '../demo/trace/accelerator-host.js';
import { range } from '../demo/trace/words.js';
import { analyse, cyclesPerBlock, simulate, synthesise } from './lib/rtl.js';

await analyse();
for (const units of [1, 4] satisfies Units[]) {
  const cycles = runJob(units, { key: range(32), nonce: range(12), counter: 1, message: range(128) });
  const samples = await simulate(
    units,
    cycles.map(({ inputs }) => inputs),
  );
  const { luts, flipFlops, cells, depth } = await synthesise(units);
  console.log(`UNIT_COUNT = ${units}`);
  console.log(
    `  ${cyclesPerBlock(samples)} cycles a block; ${luts} LUTs; ${flipFlops} flip-flops; ${depth} cells on the longest path`,
  );
  console.log(
    `  ${Object.entries(cells)
      .map(([name, count]) => `${count} ${name}`)
      .join(', ')}`,
  );
}
