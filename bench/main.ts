import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT, run } from '../scripts/lib/shell.js';
import { armEstimates } from './arm.js';
import { startChromium, startFirefox } from './browser.js';
import { MACHINE, writeSection } from './document.js';
import { fileToFile } from './files.js';
import { footprint } from './footprint.js';
import { largeHeaps } from './heaps.js';
import { withoutJit } from './no-jit.js';
import type { Runtime } from './runtime.js';
import { writeSummary } from './summary.js';
import { table } from './table.js';

const USAGE = `npm run bench -- [FILTER] [--only node|chromium|firefox] [--no-write] [--check]

FILTER      a suite's name, or part of a table's; a whole suite rewrites its tables in docs/performance.md
--no-write  print only
--check     check every contender's output, and time nothing; Firefox only by name`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    'no-write': { type: 'boolean' },
    check: { type: 'boolean' },
    help: { type: 'boolean' },
  },
});

if (!existsSync(join(ROOT, 'bench/peers/node_modules'))) {
  console.warn('Installing the peers in bench/peers.');
  await run(['npm', 'ci', '--prefix', 'bench/peers']);
}
const { SUITES, runSuite } = await import('./suites/index.js');
const { nodePeers } = await import('./peers/node.js');

const RUNTIMES: Record<string, () => Promise<Runtime>> = {
  node: async () => ({
    name: `Node ${process.versions.node}`,
    run: (request) => runSuite(request, nodePeers),
    stop: async () => {},
  }),
  chromium: startChromium,
  firefox: startFirefox,
};

const wanted = positionals.join(' ').toLowerCase();
const suites = wanted in SUITES ? [wanted] : Object.keys(SUITES);
const filter = wanted in SUITES ? '' : wanted;
const checkOnly = values.check ?? false;

async function runIn(id: string, runtime: Runtime): Promise<number> {
  let count = 0;
  for (const suite of suites) {
    console.warn(`${runtime.name}: ${suite}`);
    const results = await runtime.run({ suite, filter, checkOnly });
    count += results.length;
    if (checkOnly || results.length === 0) continue;
    const setting = `${runtime.name} on ${MACHINE}`;
    const text = [`${setting}:`, ...results.map(table)].join('\n\n');
    console.log(`\n${text}\n`);
    if (filter || values['no-write']) continue;
    writeSection(`${suite} in ${id}`, text);
  }
  return count;
}

/** What is measured outside any runtime. */
const REPORTS: Record<string, () => Promise<string>> = {
  footprint,
  heaps: largeHeaps,
  'no-jit': withoutJit,
  arm: armEstimates,
  files: fileToFile,
};

let tables = 0;
for (const [name, report] of Object.entries(REPORTS)) {
  // The others need more tools, or change this process's heap, so they run only by name.
  if (checkOnly || values.help || (wanted || 'footprint') !== name) continue;
  console.warn(name);
  const text = await report();
  console.log(`\n${text}\n`);
  if (!values['no-write']) writeSection(name, text);
  tables++;
}
for (const [id, start] of Object.entries(RUNTIMES)) {
  if (values.help || wanted in REPORTS || (values.only ?? id) !== id) continue;
  if (checkOnly && id === 'firefox' && !values.only) continue;
  const runtime = await start().catch((error: Error) => {
    if (values.only || checkOnly) throw error;
    console.warn(`Left out ${id}: ${error.message}`);
  });
  if (runtime) tables += await runIn(id, runtime).finally(runtime.stop);
}
nodePeers.c?.stop();
nodePeers.go?.stop();
if (tables > 0 && !checkOnly && !values['no-write']) console.log(writeSummary());
if (tables === 0) {
  console.log(
    `${values.help ? '' : 'Nothing matched.\n\n'}${USAGE}\n\nSuites: ${Object.keys({ ...REPORTS, ...SUITES }).join(', ')}`,
  );
  process.exitCode = values.help ? 0 : 1;
}
