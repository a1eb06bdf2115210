// Places and routes each core, prints its size and speed, and fails if a speed is below its floor.
// It then rewrites the figures of the manual and the demo. With --check, it fails if those are outdated.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { CORES, type CoreName, compile } from './lib/rtl/cores.js';
import { type CoreFigures, figuresOf, filesFor, shortfallsOf, tableOf } from './lib/rtl/figures.js';
import { type Routed, route, synthesiseForEcp5, toolVersions } from './lib/rtl/routing.js';
import { paceOf } from './lib/rtl/speed.js';
import { inParallel, ROOT } from './lib/shell.js';
import { nextpnrEnvironment } from './lib/toolchain.js';

const SEEDS = [1, 2, 3];

const { check } = parseArgs({ options: { check: { type: 'boolean' } } }).values;
const env = nextpnrEnvironment();
const tools = toolVersions(env);
const names = Object.keys(CORES) as CoreName[];
const work = await Promise.all(
  names.map(async (name) => ({ name, core: await compile(`route-${name}`, CORES[name]), routed: [] as Routed[] })),
);

await inParallel(work, ({ core }) => synthesiseForEcp5(core));
// The largest core is last, and takes longest, so it starts first.
const runs = work.toReversed().flatMap((entry) => SEEDS.map((seed) => ({ ...entry, seed })));
await inParallel(runs, async ({ core, routed, seed }) => {
  const result = await route(core, seed, env);
  routed.push(result);
  console.log(`${core.title}, seed ${seed}: ${result.megahertz.toFixed(1)} MHz`);
});

const cores: CoreFigures[] = [];
for (const { name, core, routed } of work) cores.push(figuresOf(name, await paceOf(core), routed));
const figures = { tools, seeds: SEEDS, cores };
console.log(`\n${tableOf(figures)}`);

const faults = shortfallsOf(figures);
for (const [path, content] of Object.entries(filesFor(figures))) {
  if (!check) writeFileSync(join(ROOT, path), content);
  else if (readFileSync(join(ROOT, path), 'utf8') !== content)
    faults.push(`${path} is outdated. Run npm run rtl:route.`);
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
