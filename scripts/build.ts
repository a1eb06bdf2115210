// Builds dist/ from src/ and the committed wasm, and the addon if there is a C compiler.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { ENTRIES } from './lib/entries.js';
import { ALGORITHMS, FAMILIES } from './lib/exports.js';
import { buildAddon, hostCompiler } from './lib/native.js';
import { outputOf, ROOT, run } from './lib/shell.js';

const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

function embedWasm(): void {
  rmSync(join(ROOT, 'src/generated'), { recursive: true, force: true });
  mkdirSync(join(ROOT, 'src/generated'));
  for (const family of FAMILIES) {
    const lines = [
      `// Written by scripts/build.ts from wasm/${family}.wasm.`,
      "import type { Algorithm, Family } from '../engine/engine.js';",
      `const family: Family = { wasm: '${readFileSync(join(ROOT, `wasm/${family}.wasm`), 'base64')}' };`,
      ...ALGORITHMS.filter((entry) => entry.family === family).map(
        ({ name, id }) => `export const ${camelCase(name)}: Algorithm = { family, id: ${id} };`,
      ),
    ];
    writeFileSync(join(ROOT, `src/generated/${family}.ts`), `${lines.join('\n')}\n`);
  }
}

const COMMON = /src[\\/](engine|input|platform|random|ciphers.(aead|stream-cipher))\b/;

/** Bundled, because Node takes longer to load dozens of small modules than to do everything else at start-up. */
async function bundle(folder: string, platform: 'node' | 'web', format: 'esm' | 'cjs'): Promise<void> {
  const extension = format === 'esm' ? 'js' : 'cjs';
  await build({
    cwd: ROOT,
    input: Object.fromEntries(Object.entries(ENTRIES).filter(([name]) => platform === 'node' || name !== 'node')),
    platform: platform === 'node' ? 'node' : 'neutral',
    resolve: { alias: { '#platform': join(ROOT, `src/platform/${platform}.ts`) } },
    tsconfig: false,
    transform: { target: 'es2022' },
    preserveEntrySignatures: 'strict',
    output: {
      dir: `dist/${folder}`,
      format,
      entryFileNames: `[name].${extension}`,
      chunkFileNames: `shared-[name].${extension}`,
      // Each further module adds a millisecond to Node's start-up.
      codeSplitting: platform === 'web' || { groups: [{ name: 'core', test: COMMON }] },
      comments: { jsdoc: false },
    },
  });
}

async function emitTypes(): Promise<void> {
  await run([process.execPath, 'node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json']);
  cpSync(join(ROOT, 'dist/types'), join(ROOT, 'dist/cjs/types'), { recursive: true });
  writeFileSync(join(ROOT, 'dist/cjs/types/package.json'), '{ "type": "commonjs" }\n');
}

/** Never fails an install, since wasm serves without it. CI sets SNOWMELT_STRICT to hear of a failure. */
async function tryAddon(): Promise<void> {
  try {
    await buildAddon();
    console.error('snowmelt: built the addon.');
  } catch (error) {
    if (process.env.SNOWMELT_STRICT) throw error;
    const hasCompiler = outputOf([...hostCompiler(), '--version']) !== undefined;
    console.error(
      hasCompiler
        ? `${error}\nsnowmelt: the addon did not build; wasm will serve.`
        : 'snowmelt: no C compiler; wasm will serve.',
    );
  }
}

rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
embedWasm();
await Promise.all([bundle('node', 'node', 'esm'), bundle('web', 'web', 'esm'), bundle('cjs', 'node', 'cjs')]);
await Promise.all([emitTypes(), tryAddon()]);
