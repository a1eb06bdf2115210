// bench/results.md, which holds every table of the latest whole run.
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../scripts/lib/shell.js';

/** A virtual server gives many generations of CPU one name, so this adds what Linux says of it. */
function generation(): string {
  const info = process.platform === 'linux' ? readFileSync('/proc/cpuinfo', 'utf8') : '';
  const [, family, model] = /^cpu family\s*: (\d+)\nmodel\s*: (\d+)/m.exec(info) ?? [];
  return family ? ` (family ${family}, model ${model})` : '';
}

export const MACHINE = cpus()[0].model.replace(/\((R|TM)\)| Processor/g, '') + generation();

const PATH = join(ROOT, 'bench/results.md');

/** `sections` maps a heading, such as "chacha in node", to its text. */
export function writeResults(sections: ReadonlyMap<string, string>): void {
  const start = `# Benchmark results

\`npm run bench\` wrote this file on ${new Date().toISOString().slice(0, 10)}, on ${MACHINE} with ${availableParallelism()} cores.
[Performance](../docs/performance.md) has the method and a summary.`;
  writeFileSync(PATH, `${[start, ...[...sections].map(([name, text]) => `## ${name}\n\n${text}`)].join('\n\n')}\n`);
}

/** Undefined if the run has no such section. */
export function readSection(name: string): string | undefined {
  const sections = readFileSync(PATH, 'utf8').split(/^## /m);
  return sections.find((text) => text.startsWith(`${name}\n`))?.slice(name.length + 2);
}

/** The cells of the first table in a section whose heading starts with `heading`. The heading is the first row. */
export function readTable(section: string, heading: string): string[][] {
  const cellsOf = (line: string): string[] =>
    line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim());
  const text = readSection(section)
    ?.split('\n\n')
    .find((table) => table.startsWith(`| ${heading}`));
  if (text === undefined) throw new Error(`The section "${section}" of bench/results.md has no table "${heading}".`);
  const [first, , ...rows] = text.trim().split('\n').map(cellsOf);
  return [first, ...rows];
}
