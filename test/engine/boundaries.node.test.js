import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { filesIn } from '../../scripts/lib/shell.js';

const SOURCES = filesIn('src', /\.ts$/).filter((path) => !path.startsWith('src/generated/'));
const codeOf = (path) => readFileSync(path, 'utf8').replace(/\/\*\*.*?\*\//gs, '');
const filesWith = (pattern) => SOURCES.filter((path) => pattern.test(codeOf(path)));

test('only src/engine knows the steps, the offsets and the door', () => {
  const files = filesWith(/\/(layout|workspace|door)\.js'|\.doorTo\(/);
  expect(files).toContain('src/engine/workspace.ts');
  expect(files.filter((path) => !path.startsWith('src/engine/'))).toEqual([]);
});

test('only src/secrets.ts erases an array, so that the check of the wipes finds them all', () => {
  expect(filesWith(/\.fill\(0\b/)).toEqual(['src/secrets.ts']);
});
