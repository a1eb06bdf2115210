import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT, run } from '../scripts/lib/shell.js';
import { armEstimates } from './arm.js';
import { startChromium, startFirefox } from './browser.js';
import { fileToFile } from './files.js';
import { footprint } from './footprint.js';
import { largeHeaps } from './heaps.js';
import { withoutJit } from './no-jit.js';
import { MACHINE, writeResults } from './results.js';
import type { Runtime } from './runtime.js';
import { summaryFiles } from './summary.js';
import { table } from './table.js';

const USAGE = `npm run bench -- [FILTER] [--only node|chromium|firefox] [--no-write] [--check] [--summary]

With no arguments it runs everything, and rewrites bench/results.md and the figures in the docs. Other runs only print.

FILTER      a suite's name, or part of a table's heading
--no-write  print only
--summary   rewrite the figures in the docs from bench/results.md, and time nothing
--check     check every contender's output, and time nothing; Firefox only by name`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    'no-write': { type: 'boolean' },
    summary: { type: 'boolean' },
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

/** Only a run of everything is kept, so that all figures come from one machine and one day. */
const isWhole = wanted === '' && !values.only && !checkOnly;
const sections = new Map<string, string>();

function report(name: string, text: string): void {
  console.log(`\n${text}\n`);
  sections.set(name, text);
}

/** Firefox is slow to drive, so a whole run gives it only these. */
const FIREFOX_SUITES = ['chacha', 'engines'];

async function runIn(id: string, runtime: Runtime): Promise<void> {
  for (const suite of isWhole && id === 'firefox' ? FIREFOX_SUITES : suites) {
    console.warn(`${runtime.name}: ${suite}`);
    const results = await runtime.run({ suite, filter, checkOnly });
    const tables = checkOnly ? results.map(({ name }) => `Checked ${name}.`) : results.map(table);
    if (tables.length > 0) report(`${suite} in ${id}`, [`${runtime.name} on ${MACHINE}:`, ...tables].join('\n\n'));
  }
}

/** What is measured outside the runtimes. */
const REPORTS: Record<string, () => Promise<string>> = {
  footprint,
  'no-jit': withoutJit,
  arm: armEstimates,
  files: fileToFile,
  heaps: largeHeaps,
};

/** The suites leave this process large, and a large process takes over 100 ms to start another. */
async function inNewProcess(name: string): Promise<string> {
  return (await run([process.execPath, ...process.execArgv, process.argv[1], name])).trim();
}

/** A missing browser or tool is an error only if it was asked for. */
function leaveOut(name: string, error: Error, isRequired: boolean): undefined {
  if (isRequired) throw error;
  console.warn(`Left out ${name}: ${error.message}`);
}

async function measureAll(): Promise<void> {
  for (const [id, start] of Object.entries(RUNTIMES)) {
    if (wanted in REPORTS || (values.only ?? id) !== id || (checkOnly && id === 'firefox' && !values.only)) continue;
    const runtime = await start().catch((error) => leaveOut(id, error, Boolean(values.only) || checkOnly));
    if (runtime) await runIn(id, runtime).finally(runtime.stop);
  }
  for (const [name, measure] of Object.entries(REPORTS)) {
    if (!isWhole && (checkOnly || wanted !== name)) continue;
    console.warn(name);
    const text = await (isWhole ? inNewProcess(name) : measure()).catch((error) => leaveOut(name, error, !isWhole));
    if (text) report(name, text);
  }
}

function writeSummary(): void {
  for (const [path, content] of Object.entries(summaryFiles())) writeFileSync(join(ROOT, path), content);
}

const usage = `${USAGE}\n\nSuites: ${Object.keys({ ...SUITES, ...REPORTS }).join(', ')}`;
try {
  if (values.help) console.log(usage);
  else if (values.summary) writeSummary();
  else {
    await measureAll();
    if (sections.size === 0) {
      console.log(`Nothing matched.\n\n${usage}`);
      process.exitCode = 1;
    } else if (isWhole && !values['no-write']) {
      writeResults(sections);
      writeSummary();
    }
  }
} finally {
  nodePeers.c?.stop();
  nodePeers.go?.stop();
}
