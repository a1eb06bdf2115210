// Rebuilds wasm/: a module for each family, and the js backend. With --check, fails if a committed module differs from its source.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { minifySync } from 'rolldown/utils';
import { FAMILIES, RELAXED_FAMILIES } from './lib/exports.js';
import { C_FLAGS, sourcesIn } from './lib/native.js';
import { inParallel, ROOT, run } from './lib/shell.js';
import { emscriptenEnvironment } from './lib/toolchain.js';
import { rewriteForV8 } from './lib/v8-rewrites.js';

/** Every call wipes the whole stack, so each is small. It comes first in memory, where an overflow traps. */
const STACK_BYTES: Readonly<Record<string, number>> = {
  chacha: 1536,
  chacha_poly1305: 768,
  aes: 6912,
  snow_v: 6912,
  salsa: 1536,
  sosemanuk: 4608,
  sha3: 2560,
  x25519: 2048,
  secretstream: 768,
  ml_kem: 6144,
  scrypt: 512,
  argon2: 4096,
  sha256: 1536,
  sha512: 1920,
  blake2b: 256,
  compare: 64,
  age: 768,
  aegis: 768,
  aes_gcm_siv: 6912,
  aes_cbc_mac: 3072,
  aes_key_wrap: 256,
  snow_5g: 6912,
  aes_5g: 6912,
};

const JS_STACK_BYTES = 8192;

const env = emscriptenEnvironment();
const emcc = ['emcc', '-flto', '-DSNOWMELT_ONE_BACKEND', ...C_FLAGS, '-Wno-version-check'];
const sources = sourcesIn('core', 'portable', 'simd128');
const objectOf = (source: string): string => `build/wasm/${source.split('/')[1]}-${basename(source, '.c')}.o`;

/** Only the password hashes need memory that grows; see src/engine/arena.ts. */
async function link(name: string, stackBytes: number, grows: boolean, inputs: readonly string[]): Promise<string> {
  const output = join(ROOT, `build/wasm/${name}.wasm`);
  const layout = [
    '-sINITIAL_MEMORY=196608',
    `-sSTACK_SIZE=${stackBytes}`,
    '-Wl,--stack-first',
    ...(grows ? ['-sALLOW_MEMORY_GROWTH', '-sMAXIMUM_MEMORY=4GB'] : []),
  ];
  await run(
    [
      ...emcc,
      '-sSTANDALONE_WASM',
      '--no-entry',
      '-nostdlib',
      ...layout,
      'native/binding/wasm.c',
      ...inputs,
      '-lcompiler_rt',
      '-o',
      output,
    ],
    env,
  );
  return output;
}

function keep(name: string, bytes: Uint8Array): void {
  const path = join(ROOT, 'wasm', name);
  if (!process.argv.includes('--check')) writeFileSync(path, bytes);
  if (!readFileSync(path).equals(bytes))
    throw new Error(`wasm/${name} does not match its source. Run npm run build:wasm.`);
  console.log(`wasm/${name}: ${bytes.length} bytes`);
}

mkdirSync(join(ROOT, 'build/wasm'), { recursive: true });
// The core is glue, and the polynomials only see keys. There, bytes on the wire count for more than unrolling.
function level(source: string): string {
  if (/core\/(request|steps|chunks|ml_kem|compare|chacha_poly1305_packets)\.c/.test(source)) return '-Oz';
  return /core\/|polynomial/.test(source) ? '-Os' : '-O3';
}
await inParallel(sources, (source) =>
  run([...emcc, level(source), '-msimd128', '-c', source, '-o', objectOf(source)], env),
);
await inParallel(['fallback', ...FAMILIES], async (name) => {
  if (name === 'fallback') {
    const module = await link(name, JS_STACK_BYTES, true, ['-Os', ...sourcesIn('core', 'portable')]);
    const code = await run(['wasm2js', '-O1', '--emscripten', '--all-features', module], env);
    // Compiler output, which is committed so that Node alone can build the package.
    keep(
      'fallback.js',
      Buffer.from(
        minifySync('fallback.js', `${code}\nexport const instantiateJs = (env) => instantiate({ env });`, {
          module: true,
        }).code,
      ),
    );
  } else {
    const module = await link(name, STACK_BYTES[name], ['scrypt', 'argon2'].includes(name), [
      '-O3',
      '-msimd128',
      `-DFAMILY="${name}"`,
      ...sources.map(objectOf),
    ]);
    keep(`${name}.wasm`, rewriteForV8(readFileSync(module), RELAXED_FAMILIES.includes(name)));
  }
});
