// The snowmelt command from pipe to pipe, beside Go's age, between two more processes.
import { generateIdentity } from 'snowmelt/age';
import { run } from '../scripts/lib/shell.js';
import { goAgeEnvironment } from '../scripts/lib/toolchain.js';
import { markdown } from './table.js';
import { MiB } from './work.js';

const SIZE = 1024 * MiB;
const ROUNDS = 3;

export async function pipeToPipe(): Promise<string> {
  const { recipient } = generateIdentity();
  const commands = [[process.execPath, 'dist/command/snowmelt.cjs'], ['age']];
  const [speeds, lengths] = [[0, 0], new Set<string>()];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [row, command] of commands.entries()) {
      const script = `dd if=/dev/zero bs=1M count=${SIZE / MiB} status=none | "$@" | wc -c`;
      const start = performance.now();
      lengths.add(await run(['sh', '-c', script, 'sh', ...command, '-r', recipient], goAgeEnvironment()));
      speeds[row] = Math.max(speeds[row], SIZE / (performance.now() - start) / 1000);
    }
  }
  if (lengths.size > 1) throw new Error('The two commands wrote different lengths to their pipes.');
  return markdown([
    [`age, 1 GiB pipe to pipe, best of ${ROUNDS} (MB/s)`, 'Encrypting'],
    ['snowmelt', `${Math.round(speeds[0])}`],
    ['Go age', `${Math.round(speeds[1])}`],
    ['**snowmelt ÷ Go age**', `**${(speeds[0] / speeds[1]).toFixed(2)}×**`],
  ]);
}
