import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../scripts/lib/shell.js';

export const MACHINE = cpus()[0].model.replace(/\((R|TM)\)| Processor/g, '');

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
