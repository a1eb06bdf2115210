import { once } from 'node:events';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { httpSource } from 'snowmelt';
import { expect, test } from 'vitest';
import { seeded } from '../../support/bytes.js';
import { expectBytes, expectError, rejection } from '../../support/expect.js';
import { sendRange, serve } from '../../support/loopback.js';
import { SEEKABLE } from '../../support/seekable-table.js';

const FILE = seeded(1).bytes(200_000);
const honest =
  (headers, file = FILE) =>
  (request, response) =>
    sendRange(request, response, file, headers);

/** A source whose server turns to `later` once it is open. */
async function changing(first, later) {
  let handle = first;
  const source = await httpSource(await serve((...exchange) => handle(...exchange)));
  handle = later;
  return source;
}

test.each(SEEKABLE)(
  "reads a range of $name, and sends the caller's headers each time",
  async ({ keyLength, seal, open }) => {
    const key = new Uint8Array(keyLength);
    const [file, seen] = [seal(key, FILE), []];
    const url = await serve((request, response) => {
      seen.push(`${request.headers.authorization} ${request.headers['accept-encoding']}`);
      sendRange(request, response, file, { ETag: 'W/"1"' });
    });
    const reader = await open(key, await httpSource(new URL(url), { headers: [['Authorization', 'token']] }));
    expectBytes(await reader.read(70_000, 100_000), FILE.subarray(70_000, 170_000));
    expect(seen).toEqual(Array(4).fill('token identity'));
  },
);

test('cuts its own reads at the end, and opens an empty file', async () => {
  const source = await httpSource(await serve(honest()));
  expect([await source.read(199_999, 9), await source.read(300_000, 9)]).toEqual([
    FILE.subarray(-1),
    new Uint8Array(0),
  ]);
  for (const handle of [honest({}, new Uint8Array(0)), (_, response) => response.end()]) {
    expect((await httpSource(await serve(handle))).size).toBe(0);
  }
});

test.each([
  ['ignores Range', 200, {}, /ignores the Range/],
  ['claims a range and sends it all', 206, { 'Content-Range': 'bytes 0-0/9999999999' }, /more than the Range/],
])('hangs up on a server that %s, without downloading the file', async (_, status, headers, cause) => {
  let [sent, closed] = [0, undefined];
  function* endless() {
    for (; ; sent += FILE.length) yield FILE;
  }
  const url = await serve((_, response) => {
    closed = once(response, 'close');
    Readable.from(endless()).pipe(response.writeHead(status, headers));
  });
  expectError(await rejection(httpSource(url)), 'SOURCE_FAILED', cause);
  await closed;
  expect(sent).toBeLessThan(50_000_000);
});

test.each([
  [
    'compresses',
    (_, response) => response.writeHead(200, { 'Content-Encoding': 'gzip' }).end(gzipSync(FILE)),
    /compresses/,
  ],
  ['compresses its ranges', honest({ 'Content-Encoding': 'gzip' }, gzipSync(FILE)), /compresses/],
  ['has no such file', (_, response) => response.writeHead(404).end(), /404/],
  ['hangs up', (request) => request.socket.destroy(), /request failed/],
  ['sends too little', (_, response) => response.writeHead(206).end(), /sent 0 bytes/],
])('names the cause when a server %s, at first or later', async (_, handle, cause) => {
  expectError(await rejection(httpSource(await serve(handle))), 'SOURCE_FAILED', cause);
  expectError(await rejection((await changing(honest(), handle)).read(0, 9)), 'SOURCE_FAILED', cause);
});

test.each([
  ['its ETag', honest({ ETag: '"1"' }), honest({ ETag: '"2"' }), /changed/],
  ['its date', honest({ 'Last-Modified': 'Mon' }), honest({ 'Last-Modified': 'Tue' }), /changed/],
  ['its size', honest(), honest({}, FILE.subarray(1)), /changed/],
  ['a range that is gone', honest(), honest({}, FILE.subarray(0, 5)), /changed/],
  ['another range', honest(), honest({ 'Content-Range': 'bytes 0-8/200000' }), /different Range/],
])('notices a wrong answer by %s', async (_, first, later, cause) => {
  expectError(await rejection((await changing(first, later)).read(100, 9)), 'SOURCE_FAILED', cause);
});

test('without Content-Range, takes the size from HEAD, or names the header', async () => {
  const hidden = honest({ 'Content-Range': null });
  const source = await httpSource(await serve(hidden));
  expect([source.size, await source.read(5, 2)]).toEqual([FILE.length, FILE.subarray(5, 7)]);
  const url = await serve((request, response) =>
    request.method === 'HEAD' ? response.writeHead(405).end() : hidden(request, response),
  );
  expectError(await rejection(httpSource(url)), 'SOURCE_FAILED', /Content-Range/);
});

test("fails with a signal's reason, and drops the request", async () => {
  const [reason, controller] = [new Error('enough'), new AbortController()];
  let closed;
  const source = await changing(honest(), (_, response) => {
    closed = once(response, 'close');
    controller.abort(reason);
  });
  expect(await rejection(source.read(0, 9, { signal: controller.signal }))).toBe(reason);
  await closed;
  expect(await rejection(httpSource(await serve(honest()), { signal: controller.signal }))).toBe(reason);
});

test('refuses what is no URL, or no options', async () => {
  for (const args of [[], [7], [await serve(honest()), 'GET']])
    expectError(await rejection(httpSource(...args)), 'INVALID_ARGUMENT');
});
