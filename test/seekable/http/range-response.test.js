import { httpSource, rangeResponse, readAll } from 'snowmelt';
import { expect, test } from 'vitest';
import { seeded, withBitFlipped } from '../../support/bytes.js';
import { expectBytes, expectError, expectRefusal, rejection } from '../../support/expect.js';
import { SEEKABLE } from '../../support/seekable-table.js';

const [{ seal, open }] = SEEKABLE;
const [KEY, DATA] = [seeded(1).bytes(32), seeded(2).bytes(10_000)];
const reader = await open(KEY, seal(KEY, DATA));
const request = (headers, method = 'GET') => new Request('http://localhost/', { method, headers });

// The first four are the examples of RFC 9110, 14.1.2.
test.each([
  ['bytes=0-499', 206, 0, 500],
  ['bytes=500-999', 206, 500, 1000],
  ['bytes=-500', 206, 9500, 10_000],
  ['bytes=9500-', 206, 9500, 10_000],
  ['Bytes=9999-99999999999999999999999', 206, 9999, 10_000],
  ['bytes=-20000', 206, 0, 10_000],
  ['bytes=10000-', 416, 0, 0],
  ['bytes=-0', 416, 0, 0],
  ['bytes=0-0,-1', 200, 0, 10_000],
  ['bytes=5-4', 200, 0, 10_000],
  ['bytes=-', 200, 0, 10_000],
  ['lines=0-1', 200, 0, 10_000],
  [undefined, 200, 0, 10_000],
])('answers %s with %i, and HEAD alike with no body', async (range, status, start, end) => {
  const [response, head] = ['GET', 'HEAD'].map((method) => rangeResponse(reader, request(range && { range }, method)));
  const contentRange = { 206: `bytes ${start}-${end - 1}/10000`, 416: 'bytes */10000' }[status];
  for (const { status: actual, headers } of [response, head]) {
    expect([actual, Object.fromEntries(headers)]).toEqual([
      status,
      {
        'accept-ranges': 'bytes',
        'cache-control': 'no-store',
        'content-length': `${end - start}`,
        'content-range': contentRange,
        'content-security-policy': 'sandbox',
        'content-type': 'application/octet-stream',
        'x-content-type-options': 'nosniff',
      },
    ]);
  }
  expect(head.body).toBeNull();
  expectBytes(new Uint8Array(await response.arrayBuffer()), DATA.subarray(start, end));
});

test('sends the whole file for If-Range, for POST, and for the end of an empty file', async () => {
  const empty = await open(KEY, seal(KEY, new Uint8Array(0)));
  const responses = [
    rangeResponse(reader, request({ range: 'bytes=0-0', 'If-Range': '"1"' })),
    rangeResponse(reader, request({ range: 'bytes=0-0' }, 'POST')),
    rangeResponse(empty, request({ range: 'bytes=-1' })),
    rangeResponse(empty, request({ range: 'bytes=0-' })),
  ];
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 200, 416]);
});

test('serves httpSource, with the type that it is given', async () => {
  const respond = (url, init) => rangeResponse(reader, new Request(url, init), { type: 'video/webm' });
  expect(respond('http://localhost/').headers.get('Content-Type')).toBe('video/webm');
  expectBytes(await (await httpSource('http://localhost/', { fetch: respond })).read(9, 99), DATA.subarray(9, 108));
});

test('has a body that fails at damage', async () => {
  const damaged = await open(KEY, withBitFlipped(seal(KEY, new Uint8Array(50_000)), 8 * 20_000));
  expectError(await rejection(readAll(rangeResponse(damaged, request()).body)), 'AUTH_FAILED');
});

test('refuses bad arguments', () => {
  for (const args of [
    [Promise.resolve(reader), request()],
    [reader, { headers: { range: 'bytes=0-' } }],
    [reader, request(), { type: 'a\r\nb: c' }],
    [reader, request(), { headers: {} }],
  ])
    expectRefusal(() => rangeResponse(...args), 'INVALID_ARGUMENT');
});
