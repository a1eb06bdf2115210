// Fills in the parts of the manual that a script generates.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './shell.js';

/** The page, with `parts[name]` between each `<!-- name -->` and the next `<!-- end -->`. */
export function filled(page: string, parts: Readonly<Record<string, string>>): string {
  const text = readFileSync(join(ROOT, page), 'utf8');
  return text.replace(
    /<!-- (\w+) -->\n.*?<!-- end -->/gs,
    (_, name) => `<!-- ${name} -->\n${parts[name]}\n<!-- end -->`,
  );
}
