// Many small files through transformFile, beside the same steps by hand.
import { mkdtemp, open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { open as openSealed, SealStream, seal } from 'snowmelt';
import { chacha20Poly1305 as aead } from 'snowmelt/chacha';
import { transformFile } from 'snowmelt/node';
import { sameBytes } from './measure.js';
import { markdown, speedLabel } from './table.js';
import { patternBytes } from './work.js';

const COUNT = 1000;
const ROUNDS = 5;
const [key, data] = [patternBytes(32, 2), patternBytes(1000)];

async function byHand(from: string, to: string, folder: string): Promise<void> {
  const sealed = seal(aead, key, await readFile(from));
  const file = await open(`${to}.tmp`, 'wx', 0o600);
  await file.write(sealed);
  await file.sync();
  await file.close();
  await rename(`${to}.tmp`, to);
  const parent = await open(folder, 'r');
  await parent.sync();
  await parent.close();
}

const CONTENDERS = [(from: string, to: string) => transformFile(from, to, new SealStream(aead, key)), byHand];

async function ratesIn(parent: string): Promise<number[]> {
  const folder = await mkdtemp(join(parent, 'snowmelt-'));
  const paths = Array.from({ length: COUNT }, (_, i) => [join(folder, `${i}`), join(folder, `${i}.sealed`)]);
  const rates = CONTENDERS.map(() => 0);
  try {
    for (const [from] of paths) await writeFile(from, data);
    for (let round = 0; round < ROUNDS; round++) {
      for (const [i, convert] of CONTENDERS.entries()) {
        const start = performance.now();
        for (const [from, to] of paths) await convert(from, to, folder);
        rates[i] = Math.max(rates[i], (1000 * COUNT) / (performance.now() - start));
        for (const [, to] of paths) {
          if (!sameBytes(openSealed(aead, key, await readFile(to)), data)) throw new Error(`${to} is wrong`);
          await rm(to);
        }
      }
    }
  } finally {
    await rm(folder, { recursive: true });
  }
  return rates;
}

export async function smallFiles(): Promise<string> {
  const columns = [await ratesIn(tmpdir()), await ratesIn('/dev/shm')];
  return markdown([
    ['1,000 files of 1 kB, one after another (files a second)', 'Disk', 'tmpfs'],
    ['`transformFile`', ...columns.map(([ours]) => speedLabel(ours))],
    ['Read, `seal`, write, sync, rename and sync, by hand', ...columns.map(([, theirs]) => speedLabel(theirs))],
    ['**snowmelt ÷ by hand**', ...columns.map(([ours, theirs]) => `**${(ours / theirs).toFixed(2)}×**`)],
  ]);
}
