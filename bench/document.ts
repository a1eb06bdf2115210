import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../scripts/lib/shell.js';

/** A virtual server gives many generations of CPU one name, so this adds what Linux says of it. */
function generation(): string {
  const info = process.platform === 'linux' ? readFileSync('/proc/cpuinfo', 'utf8') : '';
  const [, family, model] = /^cpu family\s*: (\d+)\nmodel\s*: (\d+)/m.exec(info) ?? [];
  return family ? ` (family ${family}, model ${model})` : '';
}

export const MACHINE = cpus()[0].model.replace(/\((R|TM)\)| Processor/g, '') + generation();

const PAGE = 'docs/performance.md';

/** A part of a page lies between `<!-- name -->` and the next `<!-- end -->`. */
const sectionNamed = (name: string): RegExp => new RegExp(`(<!-- ${name} -->\\n)([^]*?)(<!-- end -->)`);

export function readSection(name: string): string {
  return sectionNamed(name).exec(readFileSync(join(ROOT, PAGE), 'utf8'))?.[2] ?? '';
}

/** Does nothing if the page has no such part. */
export function writeSection(name: string, text: string, page = PAGE): void {
  const path = join(ROOT, page);
  const replace = (_: string, start: string, __: string, end: string): string => `${start}${text}\n${end}`;
  writeFileSync(path, readFileSync(path, 'utf8').replace(sectionNamed(name), replace));
}
