// The snowmelt command on three bytes, beside a Node module that does nothing. Both are whole processes.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decrypt, generateIdentity } from 'snowmelt/age';
import { ROOT } from '../scripts/lib/shell.js';
import { markdown } from './table.js';

const STARTS = 40;

/** Parsing extra certificates would slow both starts alike, and so flatter the ratio. */
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

export async function commandStart(): Promise<string> {
  const [{ identity, recipient }, folder] = [generateIdentity(), mkdtempSync(join(tmpdir(), 'snowmelt-'))];
  const commands = [['dist/command/snowmelt.cjs', '-r', recipient, join(folder, 'in')], ['bench/start-up/empty.js']];
  const best = commands.map(() => Number.POSITIVE_INFINITY);
  try {
    writeFileSync(join(folder, 'in'), 'abc');
    for (let round = 0; round < STARTS; round++) {
      for (const [row, args] of commands.entries()) {
        const start = performance.now();
        const { stdout } = spawnSync(process.execPath, args, { cwd: ROOT, env });
        best[row] = Math.min(best[row], performance.now() - start);
        if (row === 0 && `${Buffer.from(await decrypt(stdout, { identities: identity }))}` !== 'abc')
          throw new Error('The command gave a wrong result.');
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  return markdown([
    [`The command on three bytes, best of ${STARTS}`, 'ms'],
    ['snowmelt', best[0].toFixed(1)],
    ['An empty Node module', best[1].toFixed(1)],
    ['**Our speed ÷ the empty module**', `**${(best[1] / best[0]).toFixed(2)}×**`],
  ]);
}
