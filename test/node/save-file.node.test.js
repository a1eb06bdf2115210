import { once } from 'node:events';
import { createReadStream, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { OpenStream, seal } from 'snowmelt';
import { chacha20Poly1305 as aead } from 'snowmelt/chacha';
import { saveFile } from 'snowmelt/node';
import { beforeEach, expect, test, vi } from 'vitest';
import { seeded, withBitFlipped } from '../support/bytes.js';
import { expectBytes, expectError, rejection } from '../support/expect.js';
import { scratchFolder } from '../support/install.js';
import { runScript } from '../support/scripts.js';
import { sourceOf } from '../support/streams.js';

const [KEY, DATA] = [seeded(1).bytes(32), seeded(2).bytes(5_000_000)];
const PIECES = seeded(3).split(DATA, 100_000);
const scratch = scratchFolder();
let [folder, output] = [];

beforeEach(() => {
  folder = mkdtempSync(join(scratch, 'test-'));
  output = join(folder, 'output');
  writeFileSync(output, 'older', { mode: 0o644 });
});

/** Returns the error of a call that must leave the older output, and nothing else. */
async function failure(saving) {
  const error = await rejection(saving);
  expect([readFileSync(output, 'utf8'), readdirSync(folder)]).toEqual(['older', ['output']]);
  return error;
}

async function* inOneBuffer() {
  const buffer = new Uint8Array(100_000);
  for (const piece of PIECES) {
    buffer.set(piece);
    yield buffer.subarray(0, piece.length);
  }
}

test.each([
  ['a ReadableStream', () => sourceOf(PIECES)],
  ['one of our streams', () => sourceOf([seal(aead, KEY, DATA)]).pipeThrough(new OpenStream(aead, KEY))],
  ['a Node stream', () => Readable.from(PIECES)],
  ['a generator that uses one buffer again', inOneBuffer],
])('writes %s to a private file, in place of an older one', async (_, make) => {
  await saveFile(make(), pathToFileURL(output));
  expectBytes(readFileSync(output), DATA);
  expect(readdirSync(folder)).toEqual(['output']);
  if (process.platform !== 'win32') expect(statSync(output).mode & 0o777).toBe(0o600);
});

test('writes an empty stream to a new file', async () => {
  await saveFile(sourceOf([]), join(folder, 'né 🔑'));
  expect(readFileSync(join(folder, 'né 🔑'))).toHaveLength(0);
});

test("passes on its source's error, whenever that comes", async () => {
  const damaged = withBitFlipped(seal(aead, KEY, DATA), 8 * 4_000_000);
  expectError(
    await failure(saveFile(sourceOf([damaged]).pipeThrough(new OpenStream(aead, KEY)), output)),
    'AUTH_FAILED',
  );

  const [failing, failed] = [0, 1].map(() => createReadStream(join(folder, 'missing')));
  const [saving, hasFailed] = [failure(saveFile(failing, output)), once(failed, 'error')];
  await hasFailed;
  expect([(await saving).code, (await failure(saveFile(failed, output))).code]).toEqual(['ENOENT', 'ENOENT']);

  const cut = new Readable({ read: () => cut.push(KEY) && cut.destroy() });
  expect((await failure(saveFile(cut, output))).code).toBe('ERR_STREAM_PREMATURE_CLOSE');
});

test('obeys its signal while the source hangs or has just ended, and ends the source', async () => {
  for (const end of [() => {}, (stream) => stream.push(null)]) {
    const controller = new AbortController();
    const stream = new Readable({ read: () => [end(stream), controller.abort('enough')] });
    expect(await failure(saveFile(stream, output, { signal: controller.signal }))).toBe('enough');
    expect(stream.destroyed).toBe(true);
  }
  const cancel = vi.fn();
  const signal = AbortSignal.abort('enough');
  expect(await failure(saveFile(new ReadableStream({ cancel }), output, { signal }))).toBe('enough');
  expect(cancel.mock.calls).toEqual([['enough']]);
});

test('ends its source if the output cannot be made', async () => {
  const [stream, path] = [Readable.from(PIECES), join(folder, 'no', 'such')];
  expect(await failure(saveFile(stream, path))).toMatchObject({ code: 'ENOENT', path });
  expect(stream.destroyed).toBe(true);
});

test.runIf(process.platform === 'linux')(
  "fails with the system's error when the file does not fit, although its source idles",
  async () => {
    const saving = runScript(`
    import { execFileSync } from 'node:child_process';
    import { saveFile } from 'snowmelt/node';
    execFileSync('prlimit', ['--pid', String(process.pid), '--fsize=1000']);
    const source = new ReadableStream({ start: (controller) => controller.enqueue(new Uint8Array(2000)) });
    await saveFile(source, ${JSON.stringify(output)}).catch(({ code }) => console.log(JSON.stringify(code)));`);
    expect(await failure(saving.then((code) => Promise.reject(code)))).toBe('EFBIG');
  },
);

test('refuses a stream that was read from, instead of writing what is left', async () => {
  const [web, node] = [sourceOf([KEY]), Readable.from([KEY])];
  await Promise.all([web.pipeTo(new WritableStream()), node.toArray()]);
  for (const source of [web, node]) expectError(await failure(saveFile(source, output)), 'INVALID_ARGUMENT', /unread/);
});

test('refuses other sources, text, bad paths and unknown options', async () => {
  for (const args of [
    ...[undefined, 'text', KEY, [KEY], new Blob([KEY]), new OpenStream(aead, KEY), Readable.from(['text'])].map(
      (source) => [source, output],
    ),
    ...['', -1, folder].map((path) => [sourceOf([KEY]), path]),
    [sourceOf([KEY]), output, { mode: 0o644 }],
  ])
    expectError(await failure(saveFile(...args)), 'INVALID_ARGUMENT');
});
