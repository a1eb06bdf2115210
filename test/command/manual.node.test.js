// The lines in the manual and the help that take their input from another program.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { ROOT } from '../../scripts/lib/shell.js';
import { bash, KEYS, newFolder } from './support.js';

const MANUAL = readFileSync(join(ROOT, 'docs/command.md'), 'utf8');
const [backUp, restore] = [...MANUAL.matchAll(/^```bash\n(.*?)^```/gms)].map(([, lines]) => lines);
const [fromHelp] = /set -o pipefail\n.*/.exec((await bash('crypt --help')).stdout);

describe.concurrent.for([
  ['the manual', backUp],
  ['the help', fromHelp.replace('KEY', KEYS.a.recipient)],
])('the backup in %s', ([, lines]) => {
  test('is restored whole, and stays as it was when tar dies', async ({ expect }) => {
    const folder = newFolder();
    const run = (text) => bash(`set +o pipefail; snowmelt() { crypt "$@"; }; ${text}`, 'ours', folder);
    mkdirSync(join(folder, 'photos'));
    const files = { 'photos/one': 'a picture', 'recipients.txt': KEYS.a.recipient, 'key.txt': KEYS.a.identity };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);

    expect((await run(lines)).status).toBe(0);
    expect((await run(`tar() { echo part; kill $BASHPID; }; ${lines}`)).status).toBe(143);
    expect((await run(`rm -r photos; ${restore}`)).status).toBe(0);
    expect(readFileSync(join(folder, 'photos/one'), 'utf8')).toBe('a picture');
  });
});
