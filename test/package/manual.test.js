// The manual's links and figures, and the rules of the generated reference. examples.test.js runs the manual's code.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { summaryFiles } from '../../bench/summary.js';
import { buildReference } from '../../scripts/lib/reference.js';
import { filesIn, ROOT } from '../../scripts/lib/shell.js';
import { scratchFolder, shell } from '../support/install.js';

const MANUAL = filesIn('docs', /\.md$/);
const scratch = scratchFolder();

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const proseOf = (page) => read(page).replace(/^```.*?^```/gms, '');

/** As GitHub makes them from headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, text]) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function linksIn(page) {
  const targets = [...proseOf(page).matchAll(/\]\(((?!https?:)[^)]+)\)/g)].map(([, target]) => target.split('#'));
  return targets.map(([path, anchor]) => ({ path: path ? join(dirname(page), path) : page, anchor }));
}

const isBroken = ({ path, anchor }) => !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor));

test.each(['README.md', 'CHANGELOG.md', 'bench/results.md', ...MANUAL])('%s has no broken link', (page) => {
  expect(linksIn(page).filter(isBroken)).toEqual([]);
});

test('every page that the code names exists', () => {
  const named = shell(ROOT, "git grep -ohE 'docs/[a-z0-9-]+\\.md' -- src scripts native bench demo .ci")
    .trim()
    .split('\n');
  expect(named.filter((page) => !MANUAL.includes(page))).toEqual([]);
});

test('the README leads to every page', () => {
  expect(linksIn('README.md').map(({ path }) => path)).toEqual(expect.arrayContaining(MANUAL));
});

test('the figures in the docs are those of bench/results.md', () => {
  for (const [path, content] of Object.entries(summaryFiles())) expect(read(path), path).toBe(content);
});

test('the reference refuses an export that lacks a comment, an example or its codes', async () => {
  const [source, tsconfig, folder] = ['planted.ts', 'tsconfig.json', 'reference'].map((name) => join(scratch, name));
  writeFileSync(tsconfig, '{}');
  writeFileSync(
    source,
    'export function bare(): void {}\n/** Options. */\nexport interface Options { size: number }\n',
  );
  const warnings = (await buildReference({ planted: source }, folder, tsconfig)).join('\n');
  for (const lack of [
    /bare.*documentation/,
    /Options\.size.*documentation/,
    /bare has no @example/,
    /bare has no @throws/,
  ])
    expect(warnings).toMatch(lack);
});
