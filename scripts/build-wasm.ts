// Rebuilds wasm/*.wasm. With --check, fails if a committed module differs from its source.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { FAMILIES } from './lib/exports.js';
import { C_FLAGS, sourcesIn } from './lib/native.js';
import { inParallel, ROOT, run } from './lib/shell.js';
import { guardSwizzles } from './lib/swizzle-guard.js';
import { emscriptenEnvironment } from './lib/toolchain.js';

/** Every call wipes the whole stack, so each is small. It comes first in memory, where an overflow traps. */
const STACK_BYTES: Readonly<Record<string, number>> = {
  chacha: 1536,
  aes: 10752,
  snow_v: 10240,
  salsa: 1536,
  sosemanuk: 4608,
  sha3: 2560,
  x25519: 2048,
  secretstream: 1536,
  ml_kem: 6144,
  scrypt: 1536,
  sha256: 768,
  sha512: 1024,
  compare: 64,
};

const env = emscriptenEnvironment();
const emcc = ['emcc', '-O3', '-flto', '-msimd128', '-DSNOWMELT_ONE_BACKEND', ...C_FLAGS, '-Wno-version-check'];
const sources = sourcesIn('core', 'portable', 'simd128');
const objectOf = (source: string): string => `build/wasm/${source.split('/')[1]}-${basename(source, '.c')}.o`;

mkdirSync(join(ROOT, 'build/wasm'), { recursive: true });
// The core is glue, and the rest of these only see keys. There, bytes on the wire count for more than unrolling.
const level = (source: string): string => (/core\/|polynomial|sha\d{3}/.test(source) ? '-Os' : '-O3');
await inParallel(sources, (source) => run([...emcc, level(source), '-c', source, '-o', objectOf(source)], env));
await inParallel(FAMILIES, async (family) => {
  const built = join(ROOT, `build/wasm/${family}.wasm`);
  const committed = join(ROOT, `wasm/${family}.wasm`);
  const layout = ['-sINITIAL_MEMORY=65536', `-sSTACK_SIZE=${STACK_BYTES[family]}`, '-Wl,--stack-first'];
  // Only scrypt's memory grows; see src/engine/arena.ts.
  if (family === 'scrypt') layout.push('-sALLOW_MEMORY_GROWTH', '-sMAXIMUM_MEMORY=4GB');
  const inputs = [`-DFAMILY="${family}"`, 'native/binding/wasm.c', ...sources.map(objectOf), '-lcompiler_rt'];
  await run([...emcc, '-sSTANDALONE_WASM', '--no-entry', '-nostdlib', ...layout, ...inputs, '-o', built], env);

  const module = guardSwizzles(readFileSync(built));
  if (!process.argv.includes('--check')) writeFileSync(committed, module);
  if (!readFileSync(committed).equals(module)) {
    throw new Error(`wasm/${family}.wasm does not match its source. Run npm run build:wasm.`);
  }
  console.log(`wasm/${family}.wasm: ${readFileSync(committed).length} bytes`);
});
