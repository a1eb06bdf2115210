// Bundle sizes, and the time from import to first result.
import { browserBundle } from '../scripts/lib/bundle-size.js';
import { run } from '../scripts/lib/shell.js';
import { MACHINE } from './results.js';
import { markdown } from './table.js';

const IMPORTS: Readonly<Record<string, string>> = {
  '`chacha20Poly1305`': "export { chacha20Poly1305 } from 'snowmelt/chacha'",
  'The same with `SealStream` and `OpenStream`':
    "export { chacha20Poly1305 } from 'snowmelt/chacha'; export { SealStream, OpenStream } from 'snowmelt'",
  '`aesGcm`': "export { aesGcm } from 'snowmelt/aes'",
  ...Object.fromEntries(
    ['aesGcmSiv', 'aesSiv', 'aesKeyWrap'].map((name) => [`\`${name}\``, `export { ${name} } from 'snowmelt/aes'`]),
  ),
  '`snowVGcm`': "export { snowVGcm } from 'snowmelt/snow-v'",
  ...Object.fromEntries(
    [
      'aegis',
      '5g',
      'sosemanuk',
      'salsa',
      'sha2',
      'sha3',
      'blake2',
      'kdf',
      'x25519',
      'x-wing',
      'box',
      'age',
      'secretstream',
    ].map((name) => [`\`snowmelt/${name}\``, `export * from 'snowmelt/${name}'`]),
  ),
  "age's two streams and `generateIdentity`":
    "export { DecryptStream, EncryptStream, generateIdentity } from 'snowmelt/age'",
  '`snowmelt/fallback`': "import 'snowmelt/fallback'",
};

const STARTS = 40;

async function startUpMs(): Promise<string[][]> {
  const trials = [
    ['empty', ''],
    ['addon', ''],
    ['wasm', 'wasm'],
  ];
  const best = trials.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < STARTS; round++) {
    for (const [i, [name, backend]] of trials.entries()) {
      const ms = await run([process.execPath, 'bench/start-up/time.js', name], {
        ...process.env,
        SNOWMELT_BACKEND: backend,
      });
      best[i] = Math.min(best[i], Number(ms));
    }
  }
  return trials.slice(1).map(([name], i) => [name, (best[i + 1] - best[0]).toFixed(1)]);
}

export async function footprint(): Promise<string> {
  const sizes = [['Browser bundle', 'kB, minified and gzipped']];
  for (const [name, statement] of Object.entries(IMPORTS)) {
    sizes.push([name, ((await browserBundle(statement)).gzipBytes / 1000).toFixed(1)]);
  }
  const starts = [['Import to first sealed message', 'ms above an empty module'], ...(await startUpMs())];
  return [
    markdown(sizes),
    `Node ${process.versions.node} on ${MACHINE}, best of ${STARTS} starts:`,
    markdown(starts),
  ].join('\n\n');
}
