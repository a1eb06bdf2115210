// The recipes that back up and restore, in a plain Node.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { encrypt, generateIdentity } from 'snowmelt/age';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { seeded, withBitFlipped } from '../support/bytes.js';
import { exampleWith, writeExamples } from '../support/examples.js';
import { expectBytes } from '../support/expect.js';
import { openedByGo } from '../support/go-age.js';
import { scratchFolder, shell } from '../support/install.js';
import { oracleTest } from '../support/outside.js';

const { identity, recipient } = generateIdentity();
const DATA = seeded(1).bytes(3_000_000);
const FILE = await encrypt(gzipSync(DATA), { recipients: recipient });
const scratch = scratchFolder();
let folder;

beforeAll(writeExamples);
beforeEach(() => {
  folder = mkdtempSync(join(scratch, 'test-'));
  for (const name of ['photos', 'dying']) mkdirSync(join(folder, name));
  const files = { 'photos/data': DATA, good: FILE, damaged: withBitFlipped(FILE, 8 * 2_000_000), out: 'older' };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  writeFileSync(join(folder, 'dying/tar'), '#!/bin/sh\nhead -c 300000 /dev/zero; kill -9 $$', { mode: 0o755 });
});

/** Gives 'done', or the error's code or message. */
function outcomeOf(call) {
  const script = `import * as fs from 'node:fs';
    import { backUp, backUpFolder, restore } from '${exampleWith('function backUp')}';
    const [identity, recipient, other] = ${JSON.stringify([identity, recipient, generateIdentity().identity])};
    const upload = (name) => fs.createReadStream(name, { highWaterMark: 1400 });
    try { await (${call}); console.log('done'); } catch (error) { console.log(error.code ?? error.message); }`;
  writeFileSync(join(scratch, 'script.mjs'), script);
  return shell(folder, `node ${join(scratch, 'script.mjs')} 2> /dev/null`).trim();
}

oracleTest('age')('a file is backed up for Go to open, and restored with mode 0600', () => {
  expect(outcomeOf("backUp('photos/data', 'backup', recipient)")).toBe('done');
  expectBytes(gunzipSync(openedByGo(readFileSync(join(folder, 'backup')), identity, scratch)), DATA);
  expect(outcomeOf("restore(upload('backup'), 'out', identity)")).toBe('done');
  expectBytes(readFileSync(join(folder, 'out')), DATA);
  expect(statSync(join(folder, 'out')).mode & 0o777).toBe(0o600);
});

test('a folder is backed up, and restored as a tar archive', () => {
  const call = "backUpFolder('photos', 'backup', recipient).then(() => restore(upload('backup'), 'out', identity))";
  expect([outcomeOf(call), shell(folder, 'tar -xOf out ./data | cmp - photos/data')]).toEqual(['done', '']);
});

test.each([
  ['a missing input', "backUp('missing', 'out', recipient)", 'ENOENT'],
  ['a mistyped key', "backUp('photos/data', 'out', recipient + 'q')", 'INVALID_ARGUMENT'],
  [
    'a file that changes',
    `(function grow() { fs.appendFileSync('photos/data', 'a'); setImmediate(grow).unref(); }(), backUp('photos/data', 'out', recipient))`,
    'SOURCE_FAILED',
  ],
  ['a missing folder', "backUpFolder('missing', 'out', recipient)", 'tar failed with status 2.'],
  ['no tar', "(process.env.PATH = '/missing', backUpFolder('photos', 'out', recipient))", 'ENOENT'],
  [
    'a tar that dies',
    "(process.env.PATH = 'dying:' + process.env.PATH, backUpFolder('photos', 'out', recipient))",
    'tar failed with SIGKILL.',
  ],
  ['a missing backup', "restore(upload('missing'), 'out', identity)", 'ENOENT'],
  ['a wrong key', "restore(upload('good'), 'out', other)", 'WRONG_KEY'],
  ['damage', "restore(upload('damaged'), 'out', identity)", 'AUTH_FAILED'],
])('after %s, the older file stays and the process lives', (_, call, outcome) => {
  const before = readdirSync(folder);
  expect([outcomeOf(call), readFileSync(join(folder, 'out'), 'utf8'), readdirSync(folder)]).toEqual([
    outcome,
    'older',
    before,
  ]);
});
