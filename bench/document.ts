import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../scripts/lib/shell.js';

export const MACHINE = cpus()[0].model.replace(/\((R|TM)\)| Processor/g, '');

/** Replaces the part of docs/performance.md between `<!-- name -->` and the next `<!-- end -->`, if it has one. */
export function writeSection(name: string, text: string): void {
  const path = join(ROOT, 'docs/performance.md');
  const section = new RegExp(`(<!-- ${name} -->\\n)[^]*?(<!-- end -->)`);
  writeFileSync(
    path,
    readFileSync(path, 'utf8').replace(section, (_, start, end) => `${start}${text}\n${end}`),
  );
}
