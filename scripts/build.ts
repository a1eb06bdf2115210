// Builds dist/ from src/ and the committed wasm, and the addon if there is a C compiler.
import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { transformSync } from 'esbuild';
import { build, type InputOptions, type Plugin } from 'rolldown';
import { wasmToText } from '../src/engine/wasm-text.js';
import { ADDON_FILE, buildHostAddon } from './lib/addon.js';
import { ENTRIES, importPathOf, NODE_ONLY_ENTRIES } from './lib/entries.js';
import { ALGORITHMS, FAMILIES, RELAXED_FAMILIES } from './lib/exports.js';
import { knownAnswersOf } from './lib/known-answers.js';
import { LAYOUT } from './lib/layout.js';
import { updateManifest } from './lib/manifest.js';
import { hostCompiler } from './lib/native.js';
import { outputOf, ROOT, run } from './lib/shell.js';
import { WASM_CHUNKS, wasmFirst } from './lib/wasm-first.js';

/** Set in CI, where a failed addon, a warning or a stale package.json must not pass. */
const IS_STRICT = Boolean(process.env.SNOWMELT_STRICT);

const SHARED_OPTIONS: InputOptions = {
  cwd: ROOT,
  tsconfig: false,
  transform: { target: 'es2022' },
  // The request's offsets become plain numbers, which a short message notices.
  optimization: { inlineConst: { mode: 'all' } },
};

const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** `compiled` is an expression for its `WebAssembly.Module`, which may use what `imports` brings in. */
function familySource(family: string, imports: string, compiled: string): string {
  const algorithms = ALGORITHMS.filter((entry) => entry.family === family).map(
    ({ name, id }) => `export const ${camelCase(name)}: Algorithm = { family, id: ${id} };`,
  );
  return [
    "import type { Algorithm, Family } from '../engine/engine.js';",
    imports,
    `const family: Family = { index: ${FAMILIES.indexOf(family)}, name: '${family}', knownAnswers: ${JSON.stringify(knownAnswersOf(family))}, compile: () => ${compiled} };`,
    ...algorithms,
  ].join('\n');
}

function familyWithText(family: string): string {
  const text = JSON.stringify(wasmToText(readFileSync(join(ROOT, `wasm/${family}.wasm`))));
  return RELAXED_FAMILIES.includes(family)
    ? familySource(
        family,
        "import { compileRelaxed } from '../engine/relaxed-simd.js';",
        `compileRelaxed(${text}, family)`,
      )
    : familySource(family, "import { compileText } from '../engine/wasm-text.js';", `compileText(${text})`);
}

/** The Web Worker's whole program, as one classic script. */
async function workerSource(): Promise<string> {
  const entry = join(ROOT, 'src/engine/threads/worker.js');
  const { output } = await build({
    ...SHARED_OPTIONS,
    input: entry,
    resolve: { alias: { '#platform': join(ROOT, 'src/platform/web.ts') } },
    plugins: [
      {
        name: 'entry',
        resolveId: (id) => (id === entry ? id : null),
        load: (id) => (id === entry ? "import { serve } from './worker-main.ts'; serve(self);" : null),
      },
    ],
    write: false,
    output: { format: 'iife', minify: true, strict: true },
  });
  // An app's bundle holds the same code again, and gzips better if esbuild, the usual minifier, has written both.
  return transformSync(output[0].code, { minify: true, target: 'es2022' }).code;
}

async function generate(): Promise<void> {
  const write = (name: string, text: string): void =>
    writeFileSync(join(ROOT, 'src/generated', name), `// Written by scripts/build.ts.\n${text}\n`);
  rmSync(join(ROOT, 'src/generated'), { recursive: true, force: true });
  mkdirSync(join(ROOT, 'src/generated'));
  for (const family of FAMILIES) write(`${family}.ts`, familyWithText(family));
  write('addon.ts', `export const ADDON_FILE = '${ADDON_FILE}';`);
  write('fallback.js', readFileSync(join(ROOT, 'wasm/fallback.js'), 'utf8'));
  write('fallback.d.ts', "export function instantiateJs(imports: object): import('../engine/engine.js').WasmExports;");
  write(
    'layout.ts',
    Object.entries(LAYOUT)
      .map(([name, value]) => `export const ${name} = ${value};`)
      .join('\n'),
  );
  write('worker.ts', `export const WORKER_SOURCE: string = ${JSON.stringify(await workerSource())};`);
}

/** Edge runtimes compile no wasm at run time, so each family imports its module from a file. Next.js asks for a query. */
const WASM_QUERIES: Readonly<Record<string, string>> = { workerd: '', 'edge-light': '?module' };

const importedWasm = (query: string): Plugin => ({
  name: 'imported-wasm',
  resolveId: (id) => (id.endsWith(`.wasm${query}`) ? { id, external: true, moduleSideEffects: false } : null),
  load(id) {
    const family = basename(id, '.ts');
    if (id !== join(ROOT, `src/generated/${family}.ts`) || !FAMILIES.includes(family)) return null;
    this.emitFile({
      type: 'asset',
      fileName: `${family}.wasm`,
      source: readFileSync(join(ROOT, `wasm/${family}.wasm`)),
    });
    return familySource(family, `import compiled from './${family}.wasm${query}';`, 'compiled');
  },
});

const COMMON =
  /src[\\/](engine.(?!chunk-key|arena|argon2-js)[\w-]+\.ts|engine.operations.(aead|keystream|mac|tag-first)|input|platform|random|ciphers.(aead|mac|stream-cipher))\b/;

const fold = (code: string): string =>
  code.replace(/(?<=^(export )?const \w+ = )\d[\d *+/-]+(?=;$)/gm, (sum) => `${runInNewContext(sum)}`);

/**
 * Works out constants such as `4 * 2 ** 20`, before and after others are inlined into them. A user's bundler would take
 * the arithmetic for a side effect, and keep it, and any call that it is passed to, in a bundle that uses neither.
 */
const foldConstants: Plugin = { name: 'fold-constants', transform: fold, renderChunk: fold };

/** Bundled, because Node takes longer to load dozens of small modules than to do everything else at start-up. */
async function bundle(folder: string, platform: 'node' | 'web' | 'edge', format: 'esm' | 'cjs'): Promise<void> {
  const extension = format === 'esm' ? 'js' : 'cjs';
  const isForBundlers = platform === 'web' && format === 'esm';
  await build({
    ...SHARED_OPTIONS,
    input: Object.fromEntries(
      Object.entries(ENTRIES).filter(([name]) => platform === 'node' || !NODE_ONLY_ENTRIES.includes(name)),
    ),
    platform: platform === 'node' ? 'node' : 'neutral',
    resolve: { alias: { '#platform': join(ROOT, `src/platform/${platform}.ts`) } },
    plugins: [foldConstants, isForBundlers && wasmFirst, platform === 'edge' && importedWasm(WASM_QUERIES[folder])],
    makeAbsoluteExternalsRelative: false,
    preserveEntrySignatures: 'strict',
    output: {
      dir: `dist/${folder}`,
      format,
      entryFileNames: `[name].${extension}`,
      chunkFileNames: `shared-[name].${extension}`,
      // Each further module adds a millisecond to Node's start-up.
      codeSplitting: platform === 'node' ? { groups: [{ name: 'core', test: COMMON }] } : !isForBundlers || WASM_CHUNKS,
      comments: { jsdoc: false },
    },
  });
}

const sourceOf = ([name, path]: [string, string]): [string, string] => [`${importPathOf(name)}$`, join(ROOT, path)];

/** CommonJS with its own share of the library, which Node starts in half the time that it takes to import that. */
async function bundleCommand(): Promise<void> {
  await build({
    ...SHARED_OPTIONS,
    input: { snowmelt: 'src/command/main.ts' },
    platform: 'node',
    resolve: {
      alias: {
        '#platform': join(ROOT, 'src/platform/node.ts'),
        ...Object.fromEntries(Object.entries(ENTRIES).map(sourceOf)),
      },
    },
    // What every run needs is then one file.
    preserveEntrySignatures: false,
    output: {
      dir: 'dist/command',
      format: 'cjs',
      strict: true,
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name].cjs',
      dynamicImportInCjs: false,
      minify: true,
      postBanner: ({ isEntry }) => (isEntry ? '#!/usr/bin/env node' : ''),
      comments: { jsdoc: false },
    },
  });
  chmodSync(join(ROOT, 'dist/command/snowmelt.cjs'), 0o755);
}

async function emitTypes(): Promise<void> {
  await run([process.execPath, 'node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json']);
  // They are internal, and the compiler does not copy the one that is written by hand.
  rmSync(join(ROOT, 'dist/types/generated'), { recursive: true });
  cpSync(join(ROOT, 'dist/types'), join(ROOT, 'dist/cjs/types'), { recursive: true });
  writeFileSync(join(ROOT, 'dist/cjs/types/package.json'), '{ "type": "commonjs" }\n');
}

/** Never fails an install, since wasm serves without it. */
async function tryAddon(): Promise<void> {
  try {
    await buildHostAddon(IS_STRICT);
    console.error('snowmelt: built the addon.');
  } catch (error) {
    if (IS_STRICT) throw error;
    const hasCompiler = outputOf([...hostCompiler(), '--version']) !== undefined;
    console.error(
      hasCompiler
        ? `${error}\nsnowmelt: the addon did not build; wasm will serve.`
        : 'snowmelt: no C compiler; wasm will serve.',
    );
  }
}

updateManifest(!IS_STRICT);
rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
await generate();
await Promise.all([
  bundle('node', 'node', 'esm'),
  bundle('web', 'web', 'esm'),
  bundle('web', 'web', 'cjs'),
  bundle('workerd', 'edge', 'esm'),
  bundle('edge-light', 'edge', 'esm'),
  bundle('cjs', 'node', 'cjs'),
  bundleCommand(),
]);
await Promise.all([emitTypes(), tryAddon()]);
