import { execFileSync } from 'node:child_process';
import { appendFileSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { fileSource } from 'snowmelt/node';
import { expect, onTestFinished, test } from 'vitest';
import { seeded } from '../support/bytes.js';
import { expectBytes, expectError, rejection } from '../support/expect.js';
import { scratchFolder } from '../support/install.js';
import { SEEKABLE } from '../support/seekable-table.js';

const folder = scratchFolder();
const path = join(folder, 'file');
const DATA = seeded(1).bytes(200_000);

async function sourceOf(bytes) {
  writeFileSync(path, bytes);
  utimesSync(path, 1e9, 1e9);
  const source = await fileSource(pathToFileURL(path));
  onTestFinished(source.close);
  return source;
}

test.each(SEEKABLE)('serves reads of $name that run at once, until it is closed', async ({ keyLength, seal, open }) => {
  const key = new Uint8Array(keyLength);
  const source = await sourceOf(seal(key, DATA));
  const reader = await open(key, source);
  await Promise.all(
    [0, 70_000, 199_000].map(async (at) => expectBytes(await reader.read(at, 50_000), DATA.subarray(at, at + 50_000))),
  );
  await source.close();
  expectError(await rejection(reader.read(150_000, 1)), 'DESTROYED');
});

test.each([
  ['shrinks', () => truncateSync(path, 5)],
  ['grows', () => appendFileSync(path, 'a')],
  ['is written to', () => utimesSync(path, 1, 1)],
  ['is saved again, and its time put back', () => [writeFileSync(path, DATA.toReversed()), utimesSync(path, 1e9, 1e9)]],
])('fails when the file %s', async (_, change) => {
  const source = await sourceOf(DATA);
  change();
  expectError(await rejection(source.read(0, 9)), 'SOURCE_FAILED', /changed/);
});

test('refuses a folder or a pipe, and passes on a missing file and a signal', async () => {
  execFileSync('mkfifo', [join(folder, 'pipe')]);
  for (const bad of [folder, join(folder, 'pipe'), '', 7])
    expectError(await rejection(fileSource(bad)), 'INVALID_ARGUMENT');
  expect((await rejection(fileSource(join(folder, 'missing')))).code).toBe('ENOENT');
  const signal = AbortSignal.abort('enough');
  expect([
    await rejection((await sourceOf(DATA)).read(0, 1, { signal })),
    await rejection(fileSource(path, { signal })),
  ]).toEqual(['enough', 'enough']);
});
