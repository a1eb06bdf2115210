// The tables of the pages for people who leave another library, as code that a test can run.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/lib/shell.js';

const codeIn = (cell) => [...cell.matchAll(/`(.*?)`/g)].map(([, code]) => code);

/** By heading. Each side of a row is a list of expressions. `expand` first replaces the page's abbreviations. */
export const tablesIn = (page, expand = (text) => text) =>
  Object.fromEntries(
    expand(readFileSync(join(ROOT, page), 'utf8'))
      .split(/^#+ /m)
      .map((section) => {
        const lines = section.split('\n');
        const rows = lines
          .filter((line) => line.startsWith('|'))
          .map((line) => line.split('|').slice(1, 3).map(codeIn));
        return [lines[0], rows.slice(2).map(([theirs, ours]) => ({ theirs, ours }))];
      }),
  );

const AsyncFunction = (async () => {}).constructor;

/** The value of the last expression. They read and assign the properties of `scope` as variables. */
export const evaluate = (expressions, scope) =>
  new AsyncFunction('scope', `with (scope) return (${expressions});`)(scope);
