// The code blocks of the README and the manual, as files that can import the package, the benchmark's peers
// and the libraries in test/consumers.
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { filesIn, ROOT } from '../../scripts/lib/shell.js';

const OUTER_FOLDER = join(ROOT, 'build/examples');
export const EXAMPLES_FOLDER = join(OUTER_FOLDER, 'blocks');

/** `printed` is what the comment after a `console.log` promises. */
export const EXAMPLES = ['README.md', ...filesIn('docs', /\.md$/)].flatMap((page) =>
  [...readFileSync(join(ROOT, page), 'utf8').matchAll(/^```(?:js|ts)\n(.*?)^```/gms)].map(([, code], i) => ({
    name: `${page}, block ${i + 1}`,
    path: join(EXAMPLES_FOLDER, `${page.replace(/\W/g, '-')}-${i + 1}.js`),
    code,
    printed: /console\.log.*; \/\/ (.*)/.exec(code)?.[1],
  })),
);

export function writeExamples() {
  rmSync(OUTER_FOLDER, { recursive: true, force: true });
  mkdirSync(EXAMPLES_FOLDER, { recursive: true });
  symlinkSync(join(ROOT, 'test/consumers/node_modules'), join(OUTER_FOLDER, 'node_modules'));
  symlinkSync(join(ROOT, 'bench/peers/node_modules'), join(EXAMPLES_FOLDER, 'node_modules'));
  for (const { path, code } of EXAMPLES) writeFileSync(path, code);
}

export const exampleWith = (text) => EXAMPLES.find(({ code }) => code.includes(text)).path;

export const importExampleWith = (text) => import(exampleWith(text));

export const requirePeer = createRequire(join(ROOT, 'bench/peers/package.json'));

export const requireConsumer = createRequire(join(ROOT, 'test/consumers/package.json'));
