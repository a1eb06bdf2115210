// The snowmelt command from file to file, beside Go's age. Every contender is a whole process.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { appendFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generateIdentity } from 'snowmelt/age';
import { type Command, outputOf, run } from '../scripts/lib/shell.js';
import { goAgeEnvironment } from '../scripts/lib/toolchain.js';
import { commandStart } from './command-start.js';
import { pipeToPipe } from './pipes.js';
import { MACHINE } from './results.js';
import { smallFiles } from './small-files.js';
import { markdown } from './table.js';
import { MiB, patternBytes } from './work.js';

const SIZE = 1024 * MiB;
const ROUNDS = 5;
const env = goAgeEnvironment();
const { identity, recipient } = generateIdentity();

async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest('hex');
}

async function speedsIn(parent: string): Promise<number[][]> {
  const folder = await mkdtemp(join(parent, 'snowmelt-'));
  const [plain, sealed, out, key] = ['plain', 'sealed', 'out', 'key'].map((name) => join(folder, name));
  const ours = (...args: string[]): Command => [process.execPath, 'dist/command/snowmelt.cjs', '-o', out, ...args];
  const go = (...args: string[]): Command => ['age', '-o', out, ...args];
  const synced = (command: Command): Command => ['sh', '-c', '"$@" && sync "$0"', out, ...command];
  const unthreaded = (command: Command): Command => ['env', 'SNOWMELT_THREADS=0', ...command];
  const copy = ['dd', `if=${plain}`, `of=${out}`, 'bs=1M', 'conv=fsync', 'status=none'];
  const both = (command: typeof go): Command[] => [command('-r', recipient, plain), command('-d', '-i', key, sealed)];
  const rows = [both(ours), both(ours).map(unthreaded), both(go).map(synced), both(go), [copy, copy]];
  const speeds = rows.map(() => [0, 0]);
  try {
    const piece = patternBytes(64 * MiB);
    for (let at = 0; at < SIZE; at += piece.length) await appendFile(plain, piece);
    await writeFile(key, identity);
    await run(['age', '-o', sealed, '-r', recipient, plain], env);
    await run(['sync', plain, sealed]);
    const expected = await digestOf(plain);

    for (let round = 0; round < ROUNDS; round++) {
      // A run's speed depends on the pages that the one before it freed, so each round starts at another row.
      for (const row of rows.map((_, turn) => (round + turn) % rows.length)) {
        for (const [column, command] of rows[row].entries()) {
          const start = performance.now();
          await run(command, env);
          speeds[row][column] = Math.max(speeds[row][column], SIZE / (performance.now() - start) / 1000);
          if (round === 0) {
            const opened =
              column === 0 && command !== copy
                ? await run(['sh', '-c', 'age -d -i "$0" "$1" | sha256sum', key, out], env)
                : await digestOf(out);
            if (!opened.startsWith(expected)) throw new Error(`${command.join(' ')} gave a wrong result`);
          }
          await rm(out);
        }
      }
    }
  } finally {
    await rm(folder, { recursive: true });
  }
  return speeds;
}

export async function fileToFile(): Promise<string> {
  const version = outputOf(['age', '--version'], env)?.trim();
  if (version === undefined) throw new Error('The Go age command is not installed; see scripts/install-tools.sh.');
  const [disk, memory] = [await speedsIn(tmpdir()), await speedsIn('/dev/shm')];
  const [ours, unthreaded, synced, unsynced, copied] = disk.map((row, i) => [...row, ...memory[i]]);
  const line = (name: string, speeds: number[]): string[] => [
    name,
    ...speeds.map((speed) => Math.round(speed).toLocaleString('en-US')),
  ];
  const ratio = (name: string, speeds: number[]): string[] => [
    `**snowmelt ÷ ${name}**`,
    ...speeds.map((speed, i) => `**${(ours[i] / speed).toFixed(2)}×**`),
  ];
  return `Node ${process.versions.node} on ${MACHINE}, best of ${ROUNDS}:\n\n${markdown([
    [
      'age, 1 GiB file to file (MB/s)',
      'Disk, encrypting',
      'Disk, decrypting',
      'tmpfs, encrypting',
      'tmpfs, decrypting',
    ],
    line('snowmelt, which syncs', ours),
    line('snowmelt, no threads', unthreaded),
    line(`Go age ${version}, then \`sync\``, synced),
    line(`Go age ${version}`, unsynced),
    line('`dd`, which only copies, and syncs', copied),
    ratio('Go age, then `sync`', synced),
    ratio('Go age', unsynced),
  ])}\n\n${await pipeToPipe()}\n\n${await commandStart()}\n\n${await smallFiles()}`;
}
