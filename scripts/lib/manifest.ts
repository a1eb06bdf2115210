// The parts of package.json that follow from the list of entries.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ENTRIES, NODE_ONLY_ENTRIES } from './entries.js';
import { ROOT } from './shell.js';

const typesOf = (source: string, folder: string): string => source.replace(/^src(.*)\.ts$/, `./dist/${folder}$1.d.ts`);

/** A resolver takes the first condition that it knows, so their order matters. */
function conditionsOf(name: string, source: string): object {
  const types = { import: typesOf(source, 'types'), require: typesOf(source, 'cjs/types') };
  const [esm, cjs, web] = [`./dist/node/${name}.js`, `./dist/cjs/${name}.cjs`, `./dist/web/${name}.js`];
  const node = { 'module-sync': esm, module: esm, import: esm, require: cjs };
  if (NODE_ONLY_ENTRIES.includes(name)) return { types, ...node };
  return {
    types,
    workerd: `./dist/workerd/${name}.js`,
    'edge-light': `./dist/edge-light/${name}.js`,
    // CommonJS for `import` too: Metro then holds one copy, and React Native's Jest can load it.
    'react-native': `./dist/web/${name}.cjs`,
    node,
    module: web,
    // Jest's jsdom comes here, and runs in Node.
    require: cjs,
    default: web,
  };
}

/** With `mayWrite` off, a package.json that is out of date is an error. */
export function updateManifest(mayWrite: boolean): void {
  const path = join(ROOT, 'package.json');
  const manifest = JSON.parse(readFileSync(path, 'utf8'));
  const entries = Object.entries(ENTRIES);
  const paths = entries.map(([name, source]) => [name === 'index' ? '.' : `./${name}`, conditionsOf(name, source)]);
  const typePaths = entries
    .filter(([name]) => name !== 'index')
    .map(([name, source]) => [name, [typesOf(source, 'cjs/types')]]);
  const updated = {
    ...manifest,
    typesVersions: { '*': Object.fromEntries(typePaths) },
    exports: { ...Object.fromEntries(paths), './package.json': './package.json' },
  };
  if (JSON.stringify(updated) === JSON.stringify(manifest)) return;
  if (!mayWrite)
    throw new Error('package.json does not match scripts/lib/entries.ts. Run npm run build, and commit it.');
  writeFileSync(path, `${JSON.stringify(updated, undefined, 2)}\n`);
}
