import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  closeSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  open as openFile,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { OpenStream, open, SealStream, seal } from 'snowmelt';
import { chacha20Poly1305 as aead } from 'snowmelt/chacha';
import { transformFile } from 'snowmelt/node';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { seeded, withBitFlipped } from '../support/bytes.js';
import { expectBytes, expectError, rejection } from '../support/expect.js';
import { temporaryFiles } from '../support/open-files.js';

const key = seeded(1).bytes(32);
const data = seeded(2).bytes(5_300_000);
const posix = process.platform !== 'win32';
let folder;
let input;
let output;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'snowmelt-'));
  [input, output] = [join(folder, 'input'), join(folder, 'output')];
  writeFileSync(input, data);
});
afterEach(() => rmSync(folder, { recursive: true }));

/** Returns the error of a call that must leave an older output, and nothing else, behind. */
async function failure(stream, options) {
  writeFileSync(output, 'older');
  const before = readdirSync(folder);
  const error = await rejection(transformFile(input, output, stream, options));
  expect([readFileSync(output, 'utf8'), readdirSync(folder)]).toEqual(['older', before]);
  return error;
}

test.each([0, 1, 2 ** 20, data.length])(
  'seals and opens a file of %i bytes, with no file left over',
  async (length) => {
    writeFileSync(input, data.subarray(0, length));
    await transformFile(input, pathToFileURL(output), new SealStream(aead, key));
    expectBytes(open(aead, key, readFileSync(output)), data.subarray(0, length));
    await transformFile(output, output, new OpenStream(aead, key));
    expectBytes(readFileSync(output), data.subarray(0, length));
    expect(readdirSync(folder)).toEqual(['input', 'output']);
  },
);

test.runIf(posix)('keeps the temporary file and the output private', async () => {
  const modes = new Set();
  const onProgress = () => modes.add(statSync(temporaryFiles(folder)[0]).mode & 0o777);
  await transformFile(input, output, new SealStream(aead, key, { onProgress }));
  expect([...modes, statSync(output).mode & 0o777]).toEqual([0o600, 0o600]);
});

test.runIf(posix)('writes through a link, and keeps the link', async () => {
  writeFileSync(join(folder, 'target'), 'older');
  symlinkSync('target', output);
  await transformFile(input, output, new SealStream(aead, key));
  expect(lstatSync(output).isSymbolicLink()).toBe(true);
  expectBytes(open(aead, key, readFileSync(join(folder, 'target'))), data);
});

test("takes other people's streams, which may keep their chunks", async () => {
  const kept = [];
  const keeper = new TransformStream({
    transform: (chunk) => void kept.push(chunk),
    flush: (out) => kept.forEach((chunk) => void out.enqueue(chunk)),
  });
  await transformFile(input, output, keeper);
  expectBytes(readFileSync(output), data);
  await transformFile(input, output, new CompressionStream('gzip'));
  expectBytes(gunzipSync(readFileSync(output)), data);
});

test('leaves the old output when the input is damaged, cut or under another key', async () => {
  const sealed = seal(aead, key, data);
  const cases = {
    AUTH_FAILED: withBitFlipped(sealed, 8 * 5_000_000),
    TRUNCATED: sealed.subarray(0, 56 + 16400 * 200),
    WRONG_KEY: data,
  };
  for (const [code, bytes] of Object.entries(cases)) {
    writeFileSync(input, bytes);
    expectError(await failure(new OpenStream(aead, key)), code);
  }
});

test('leaves the old output when its signal fires before, during or at the very end', async () => {
  const reason = new Error('stop');
  expect(await failure(new SealStream(aead, key), { signal: AbortSignal.abort(reason) })).toBe(reason);
  for (const at of [2_000_000, data.length]) {
    const controller = new AbortController();
    const stream = new SealStream(aead, key, { onProgress: (bytes) => bytes >= at && controller.abort(reason) });
    expect(await failure(stream, { signal: controller.signal })).toBe(reason);
  }
});

test("passes the file system's errors on unchanged", async () => {
  expect((await rejection(transformFile(input, join(folder, 'no', 'such'), new SealStream(aead, key)))).code).toBe(
    'ENOENT',
  );
  rmSync(input);
  expect((await failure(new SealStream(aead, key))).code).toBe('ENOENT');
  mkdirSync(input);
  expect((await failure(new SealStream(aead, key))).code).toBe('EISDIR');
});

test('refuses a stream that was used, instead of writing an empty file', async () => {
  const stream = new SealStream(aead, key);
  await transformFile(input, output, stream);
  expectError(await failure(stream), 'INVALID_ARGUMENT', /unused/);
});

test('refuses bad paths, streams and options', async () => {
  const calls = [
    [-1, output],
    [input, 1.5],
    [input, ''],
    [input, new URL('https://example.invalid/')],
    [input, folder],
    [input, output, {}],
    [input, output, SealStream],
    [input, output, undefined, { mode: 1 }],
  ];
  for (const [from, to, stream = new SealStream(aead, key), options] of calls) {
    expectError(await rejection(transformFile(from, to, stream, options)), 'INVALID_ARGUMENT');
  }
  expect(existsSync(output)).toBe(false);
});

describe.each([
  ['our stream', (stream) => stream],
  ['any pair', ({ readable, writable }) => ({ readable, writable })],
])('descriptors, through %s,', (_, route) => {
  function opened(path, flags) {
    const descriptor = openSync(path, flags);
    onTestFinished(() => closeSync(descriptor));
    return descriptor;
  }

  test('are used from their own positions, and left open', async () => {
    const [from, to] = [opened(input, 'r'), opened(output, 'w')];
    readSync(from, new Uint8Array(5));
    writeSync(to, 'before');
    await transformFile(from, to, route(new SealStream(aead, key)));
    writeSync(to, 'after');
    const written = readFileSync(output);
    expect([`${written.subarray(0, 6)}`, `${written.subarray(-5)}`, readSync(from, new Uint8Array(1))]).toEqual([
      'before',
      'after',
      0,
    ]);
    expectBytes(open(aead, key, written.subarray(6, -5)), data.subarray(5));
  });

  test('get only authentic data before an error, and no last chunk of a file that changed', async () => {
    const sealed = join(folder, 'sealed');
    writeFileSync(sealed, withBitFlipped(seal(aead, key, data), 8 * (56 + 16400 * 200)));
    expectError(
      await rejection(transformFile(sealed, opened(output, 'w'), route(new OpenStream(aead, key)))),
      'AUTH_FAILED',
    );
    const written = readFileSync(output);
    expectBytes(written, data.subarray(0, written.length));
    expect(written.length).toBeGreaterThan(16384 * 100);

    const onProgress = vi.fn().mockImplementationOnce(() => appendFileSync(input, 'more'));
    const error = await rejection(
      transformFile(input, opened(output, 'w'), route(new SealStream(aead, key, { onProgress }))),
    );
    expect([error.code, error.reason]).toEqual(['SOURCE_FAILED', 'file-changed']);
    expect(() => open(aead, key, readFileSync(output))).toThrow(/without its last chunk/);
  });

  test.runIf(posix)('may be the two ends of a pipe', async () => {
    const fifo = join(folder, 'fifo');
    execFileSync('mkfifo', [fifo]);
    const [from, to] = await Promise.all([promisify(openFile)(fifo, 'r'), promisify(openFile)(fifo, 'w')]);
    const sealing = transformFile(input, to, route(new SealStream(aead, key))).finally(() => closeSync(to));
    await Promise.all([sealing, transformFile(from, output, route(new OpenStream(aead, key)))]);
    closeSync(from);
    expectBytes(readFileSync(output), data);
  });
});
