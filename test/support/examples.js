// The code blocks of the README, the manual and the doc comments, as files that can import the package, the benchmark's peers
// and the libraries in test/consumers.
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { filesIn, ROOT } from '../../scripts/lib/shell.js';

const OUTER_FOLDER = join(ROOT, 'build/examples');
export const EXAMPLES_FOLDER = join(OUTER_FOLDER, 'blocks');

/** `printed` is the lines that the comments after `console.log` promise. */
const examplesIn = (page, text = readFileSync(join(ROOT, page), 'utf8')) =>
  [...text.matchAll(/^```(?:js|ts)\n(.*?)^```/gms)].map(([, code], i) => ({
    name: `${page}, block ${i + 1}`,
    path: join(EXAMPLES_FOLDER, `${page.replace(/\W/g, '-')}-${i + 1}.js`),
    code,
    printed: [...code.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, line]) => line),
  }));

export const EXAMPLES = ['README.md', ...filesIn('docs', /\.md$/)].flatMap((page) => examplesIn(page));

/** Those in the source's doc comments. */
export const COMMENT_EXAMPLES = filesIn('src', /\.ts$/).flatMap((file) =>
  examplesIn(file, readFileSync(join(ROOT, file), 'utf8').replace(/^ *\* ?/gm, '')),
);

export function writeExamples() {
  rmSync(OUTER_FOLDER, { recursive: true, force: true });
  mkdirSync(EXAMPLES_FOLDER, { recursive: true });
  symlinkSync(join(ROOT, 'test/consumers/node_modules'), join(OUTER_FOLDER, 'node_modules'));
  symlinkSync(join(ROOT, 'bench/peers/node_modules'), join(EXAMPLES_FOLDER, 'node_modules'));
  for (const { path, code } of [...EXAMPLES, ...COMMENT_EXAMPLES]) writeFileSync(path, code);
}

export const exampleWith = (text) => EXAMPLES.find(({ code }) => code.includes(text)).path;

export const importExampleWith = (text) => import(exampleWith(text));

export const requirePeer = createRequire(join(ROOT, 'bench/peers/package.json'));

export const requireConsumer = createRequire(join(ROOT, 'test/consumers/package.json'));
