// httpSource against a server that misbehaves. In Chromium that server is another origin, and the HTTP cache is on.

import { httpSource, readAll } from 'snowmelt';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startUnrulyServer, stopUnrulyServer } from '#host';
import { concat, range, seeded, withBitFlipped } from '../../support/bytes.js';
import { until } from '../../support/events.js';
import { expectBytes, expectError, rejection } from '../../support/expect.js';
import { SEEKABLE } from '../../support/seekable-table.js';
import { drain, pause } from '../../support/streams.js';

const MiB = 2 ** 20;
const DATA = seeded(1).bytes(2 * MiB + 1);
const KEY = seeded(2).bytes(32);
const FORMATS = [SEEKABLE[0], SEEKABLE.at(-1)];
const IS_BROWSER = typeof document !== 'undefined';

async function serving(file, later = {}) {
  const origin = await startUnrulyServer();
  onTestFinished(() => stopUnrulyServer(origin));
  const put = (path, body) => fetch(origin + path, { method: 'PUT', body }).then((response) => response.text());
  const state = async () => (await fetch(`${origin}/log`, { cache: 'no-store' })).json();
  const server = {
    url: `${origin}/data`,
    store: (bytes) => put('/file', new Blob([bytes])),
    /** The next answers, and all later ones. It clears the log. */
    order: (next, then = later) => put('/orders', JSON.stringify({ next, later: then })),
    log: async () => (await state()).requests,
    openRequests: async () => (await state()).open,
  };
  await server.store(file);
  await server.order([]);
  return server;
}

async function readerOf(format, data = DATA, later = {}, options = undefined) {
  const file = format.seal(KEY, data);
  const server = await serving(file, later);
  const reader = await format.open(KEY, await httpSource(server.url, options));
  onTestFinished(() => reader.destroy());
  await server.order([]);
  return { server, reader, file };
}

/** A client throws away what it has not read when its connection is lost. So the server drops one only once that is read. */
async function droppingFetch(url, init) {
  const response = await fetch(url, init);
  let [unread, port] = response.headers.get('Drop-After')?.split(' ').map(Number) ?? [];
  if (!unread) return response;
  const reader = response.body.getReader();
  async function pull(controller) {
    if (unread === 0) await (await fetch(new URL(`/drop?${port}`, url), { method: 'PUT' })).text();
    const { value } = await reader.read();
    unread -= value.length;
    controller.enqueue(value);
  }
  return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), response);
}

const tagged = (ETag) => ({ headers: { ETag } });

function bytesAskedFor(log) {
  const lengths = log.map(({ range }) => range.match(/\d+/g)).map(([first, last]) => last - first + 1);
  return lengths.reduce((sum, length) => sum + length, 0);
}

describe('a passing fault', () => {
  test.each([429, 500, 502, 503, 504])('of status %i is tried again, at first and later', async (status) => {
    const server = await serving(DATA);
    await server.order([{ status }, {}, { status }]);
    expectBytes(await (await httpSource(server.url)).read(5, 9), DATA.subarray(5, 14));
    expect(await server.log()).toHaveLength(4);
  });

  test.each([
    [503, undefined, 4],
    [503, 1, 2],
    [503, 0, 1],
    [404, 3, 1],
    [403, 3, 1],
    [501, 3, 1],
  ])('that stays at status %i, with retries: %s, fails with httpStatus after %i', async (status, retries, requests) => {
    const server = await serving(DATA, { status });
    const error = await rejection(httpSource(server.url, { retries }));
    expectError(error, 'SOURCE_FAILED', new RegExp(`${status}`));
    expect([error.httpStatus, 'status' in error, (await server.log()).length]).toEqual([status, false, requests]);
  });

  test('waits longer each time, and as long as Retry-After asks', async () => {
    const server = await serving(DATA);
    const date = new Date(Date.now() + 3000).toUTCString();
    const retryAfter = (value) => ({ status: 429, headers: { 'Retry-After': value } });
    await server.order([retryAfter(date), retryAfter('1'), retryAfter('soon')]);
    await httpSource(server.url);
    const times = (await server.log()).map(({ time }) => time);
    expect(times[1]).toBeGreaterThan(Date.parse(date) - 20);
    expect(times[2] - times[1]).toBeGreaterThan(980);
    expect(times[3] - times[2]).toBeGreaterThan(380);
  });

  test('with a Retry-After of a day waits for 20 s, or until a signal fires', async () => {
    const server = await serving(DATA, { status: 503, headers: { 'Retry-After': '86400' } });
    const [timers, controller] = [vi.spyOn(globalThis, 'setTimeout'), new AbortController()];
    onTestFinished(() => timers.mockRestore());
    const failure = rejection(httpSource(server.url, { signal: controller.signal }));
    await vi.waitFor(() => expect(timers).toHaveBeenCalledWith(expect.any(Function), 20_000), 10_000);
    controller.abort('enough');
    expect([await failure, (await server.log()).length]).toEqual(['enough', 1]);
  });

  test.each(FORMATS)('in mid-body goes on from where it stopped, in $name', async (format) => {
    const { server, reader, file } = await readerOf(format, DATA, {}, { retries: 1, fetch: droppingFetch });
    await server.order([], { dropAfter: 500_000, ...tagged('"1"') });
    expectBytes(await readAll(reader.stream()), DATA);
    const starts = (await server.log()).map(({ range }) => Number(/\d+/.exec(range)));
    expect(starts.length).toBeGreaterThan(4);
    expect(starts.every((start, i) => i === 0 || start > starts[i - 1])).toBe(true);
    expectBytes(await (await httpSource(server.url, { fetch: droppingFetch })).read(9, MiB), file.subarray(9, 9 + MiB));
  });

  test('that stays gives every chunk before it, and then the error', async () => {
    const { server, reader } = await readerOf(FORMATS[0], DATA, {}, { retries: 1, fetch: droppingFetch });
    await server.order([{ dropAfter: 40_000 }], { dropAfter: 0 });
    const { bytes, error } = await drain(reader.stream());
    expectError(error, 'SOURCE_FAILED', /request failed/);
    expect(error.httpStatus).toBeUndefined();
    expectBytes(bytes, DATA.subarray(0, 2 * 16384));
  });
});

describe('a lawful but unusual answer', () => {
  test('of 200 for the whole file works, and for a part does not', async () => {
    for (const length of [0, 1])
      expect((await httpSource((await serving(DATA.subarray(0, length), { whole: true })).url)).size).toBe(length);
    const server = await serving(DATA);
    const source = await httpSource(server.url);
    await server.order([], { whole: true });
    expectBytes(await source.read(0, DATA.length), DATA);
    expectError(await rejection(source.read(0, 9)), 'SOURCE_FAILED', /ignores the Range/);
    await server.store(DATA.subarray(1));
    expectError(await rejection(source.read(0, DATA.length)), 'SOURCE_FAILED', /changed/);
  });

  // In Node nothing is hidden, so the header is left out as well.
  const hidden = { hides: true, headers: { 'Content-Range': null } };

  describe.each(FORMATS)('for $name', (format) => {
    test.each([
      ['ranges that are capped', { cap: 300_001 }],
      ['capped ranges and no Content-Range', { cap: 300_001, ...hidden }],
      ...['', 'Identity', 'aws-chunked', 'utf-8'].map((value) => [
        `a Content-Encoding of "${value}"`,
        { headers: { 'Content-Encoding': value } },
      ]),
    ])('with %s works', async (_, order) => {
      const { reader } = await readerOf(format, DATA, order);
      expectBytes(await readAll(reader.stream(3)), DATA.subarray(3));
    });
  });

  test.each([-1, 1])('whose HEAD is off by %i is not taken for the size', async (error) => {
    const server = await serving(DATA);
    const head = { ...hidden, headers: { ...hidden.headers, 'Content-Length': DATA.length + error } };
    await server.order([hidden, head, hidden, head], hidden);
    expectError(await rejection(httpSource(server.url)), 'SOURCE_FAILED', /size is unknown.*Content-Range/);
  });
});

describe.each(FORMATS)('$name under another ETag', (format) => {
  test.each(['"2"', 'W/"1"', null])('(%s) opens, though the source itself refuses', async (tag) => {
    const server = await serving(format.seal(KEY, DATA));
    await server.order([tagged('"1"')], tagged(tag));
    const source = await httpSource(server.url);
    expectBytes(await (await format.open(KEY, source)).read(9, MiB), DATA.subarray(9, 9 + MiB));
    expectError(await rejection(source.read(0, 9)), 'SOURCE_FAILED', /changed/);
  });

  test('has a bad tag blamed on the change, and on damage if there was none', async () => {
    const { server, reader, file } = await readerOf(format, DATA, tagged('"1"'));
    await server.store(withBitFlipped(file, 8 * 1000));
    expectError(await rejection(reader.read(0, 9)), 'AUTH_FAILED');
    await server.store(format.seal(KEY, DATA).map((byte) => byte ^ 1));
    await server.order([], tagged('"2"'));
    for (const error of [await rejection(reader.read(0, 9)), (await drain(reader.stream())).error])
      expectError(error, 'SOURCE_FAILED', /changed/);
  });
});

describe.each([
  ['a weak ETag', tagged('W/"1"')],
  ['only a date', { headers: { 'Last-Modified': 'Wed, 30 Dec 2020 00:00:00 GMT' } }],
  ['no validator', {}],
])("with %s, the source's own read never joins two answers:", (_, validator) => {
  const [older, newer] = [DATA.subarray(0, 1000), DATA.subarray(1000, 2000)];

  test('it starts again after a lost connection, as often as retries allows', async () => {
    const server = await serving(older, validator);
    async function replacingFetch(url, init) {
      const response = await droppingFetch(url, init);
      if (response.headers.has('Drop-After')) await server.store(newer);
      return response;
    }
    const source = await httpSource(server.url, { fetch: replacingFetch, retries: 1 });
    await server.order([{ ...validator, dropAfter: 500 }]);
    expectBytes(await source.read(7, 900), newer.subarray(7, 907));
    await server.order([], { ...validator, dropAfter: 500 });
    expectError(await rejection(source.read(7, 900)), 'SOURCE_FAILED', /request failed/);
    expect(await server.log()).toHaveLength(2);
  });

  test('it refuses a short answer, which a strong ETag makes good', async () => {
    const server = await serving(older, { ...validator, cap: 500 });
    expectError(await rejection((await httpSource(server.url)).read(7, 900)), 'SOURCE_FAILED', /no strong ETag/);
    await server.order([], { ...tagged('"1"'), cap: 500 });
    expectBytes(await (await httpSource(server.url)).read(7, 900), older.subarray(7, 907));
  });
});

test('after a read has given up on a request that stalls, the next read sends a new one, which serves all', async () => {
  const { server, reader } = await readerOf(FORMATS[0]);
  await server.order([{ stallAfter: 9 }]);
  const timeout = new AbortController();
  const [first, patient] = [rejection(reader.read(0, 9, { signal: timeout.signal })), reader.read(1, 9)];
  await until(async () => (await server.log()).length === 1);
  timeout.abort('too slow');
  expect(await first).toBe('too slow');
  expectBytes(concat(await Promise.all([patient, reader.read(10, 9), reader.read(19, 9)])), DATA.subarray(1, 28));
  expect(await server.log()).toHaveLength(2);
});

describe('a file that may be cached', () => {
  const cached = { headers: { 'Cache-Control': 'max-age=3600', ETag: '"1"' } };

  test('is read anew once it has been replaced', async () => {
    const [older, newer] = [DATA.subarray(0, 1000), DATA.subarray(1000, 3000)];
    const server = await serving(older, cached);
    const visit = async () => new Uint8Array(await (await fetch(server.url)).arrayBuffer());
    await visit();
    await server.store(newer);
    expectBytes(await visit(), IS_BROWSER ? older : newer, 'what the cache gives');
    expectBytes(await (await httpSource(server.url)).read(0, 9999), newer);
  });

  test('serves six reads side by side', async () => {
    const { server, reader } = await readerOf(FORMATS[0], DATA, cached);
    await server.order([], { ...cached, together: 6 });
    const offsets = range(6).map((i) => i * 300_000);
    const pieces = await Promise.all(offsets.map((offset) => reader.read(offset, 9)));
    expectBytes(concat(pieces), concat(offsets.map((offset) => DATA.subarray(offset, offset + 9))));
  });
});

describe.each(FORMATS)('many short reads of $name', (format) => {
  const random = seeded(3);

  test.each([
    ['in a row', range(1000).map((i) => 100 * i), false, 250_000],
    ['at once in one chunk', range(200).map((i) => 70 * i), true, format.chunkBytes + 16],
    ['at once, all over', range(1000).map(() => random.below(DATA.length)), true, 1.01 * DATA.length],
  ])('%s fetch each chunk once, over a few connections', async (_, offsets, atOnce, mostBytes) => {
    const { server, reader } = await readerOf(format);
    const pieces = [];
    for (const offset of offsets) pieces.push(atOnce ? reader.read(offset, 100) : await reader.read(offset, 100));
    expectBytes(
      concat(await Promise.all(pieces)),
      concat(offsets.map((offset) => DATA.subarray(offset, offset + 100))),
    );
    const log = await server.log();
    expect(bytesAskedFor(log)).toBeLessThanOrEqual(mostBytes);
    expect(Math.max(...log.map(({ open }) => open))).toBeLessThanOrEqual(6);
    expect(new Set(log.map(({ port }) => port)).size).toBeLessThanOrEqual(12);
  });
});

test('what was only read ahead is given up when the server stalls in it', async () => {
  const { server, reader } = await readerOf(FORMATS[0]);
  await reader.read(0, 65536);
  await server.order([{ stallAfter: 16400 }]);
  await reader.read(65536, 9);
  expect(bytesAskedFor(await server.log())).toBeGreaterThan(16400);
  await vi.waitFor(async () => expect(await server.openRequests()).toBe(0), 20_000);
  expectBytes(await reader.read(90_000, 9), DATA.subarray(90_000, 90_009));
});

describe('stream()', () => {
  const long = () => concat(Array(36).fill(DATA));

  test.each(FORMATS)('of $name gives each chunk as it arrives, and hangs up on a cancel', async (format) => {
    const { server, reader } = await readerOf(format);
    await server.order([], { stallAfter: format.chunkBytes + 17 });
    const stream = reader.stream().getReader();
    expectBytes((await stream.read()).value, DATA.subarray(0, format.chunkBytes));
    await stream.cancel();
    await vi.waitFor(async () => expect(await server.openRequests()).toBe(0), 10_000);
  });

  test('sends the next request before the last has ended', async () => {
    const { server, reader } = await readerOf(FORMATS[0], long());
    await server.order([], { stallAfter: 32 * MiB - 20_000 });
    const reading = drain(reader.stream());
    await vi.waitFor(async () => expect(await server.log()).toHaveLength(2), 30_000);
    reader.destroy();
    expectError((await reading).error, 'DESTROYED');
  });

  test('that is left waiting drops its connection, and goes on later', async () => {
    const data = long();
    const { server, reader } = await readerOf(FORMATS[0], data, {}, { retries: 0 });
    const stream = reader.stream();
    const first = stream.getReader();
    const { value } = await first.read();
    await vi.waitFor(async () => expect(await server.openRequests()).toBe(0), 20_000);
    expect((await server.log()).length).toBeLessThanOrEqual(2);
    first.releaseLock();
    expectBytes(await readAll(stream), data.subarray(value.length));
  });

  test('never keeps other reads from their turn, however many are left waiting', async () => {
    const { reader } = await readerOf(FORMATS[0], concat(Array(8).fill(DATA)));
    // With the idle timer held back, only the spare slots can help.
    const { setTimeout: real } = globalThis;
    const timers = vi.spyOn(globalThis, 'setTimeout');
    timers.mockImplementation((act, ms, ...rest) => real(ms === 2000 ? () => {} : act, ms, ...rest));
    onTestFinished(() => timers.mockRestore());
    await Promise.all(range(10).map((i) => reader.stream(i).getReader().read()));
    expectBytes(await reader.read(MiB, 9), DATA.subarray(MiB, MiB + 9));
  });
});

describe('a link that expires', () => {
  test('is asked for at first, and once more for all the reads that it fails', async () => {
    const server = await serving(DATA, { token: '1' });
    let count = 0;
    const source = await httpSource(() => pause().then(() => new URL(`${server.url}?${++count}`)), { retries: 0 });
    await server.order([], { token: '2' });
    expectBytes(concat(await Promise.all(range(5).map((i) => source.read(i, 1)))), DATA.subarray(0, 5));
    expect(count).toBe(2);
    await server.order([], { status: 401 });
    expect([(await rejection(source.read(0, 1))).httpStatus, count]).toEqual([401, 3]);
  });

  test.each([
    ['a 400', { expired: 400 }, fetch, 400],
    // In a browser, an answer without CORS headers is a network error.
    [
      'a network error',
      {},
      (...args) => fetch(...args).then((answer) => (answer.ok ? answer : Promise.reject(new TypeError()))),
      undefined,
    ],
  ])('is asked for once more after %s', async (_, order, ownFetch, httpStatus) => {
    const server = await serving(DATA, { token: '1' });
    let count = 0;
    const source = await httpSource(() => `${server.url}?${++count}`, {
      retries: 0,
      fetch: (...args) => ownFetch(...args),
    });
    await server.order([], { ...order, token: '2' });
    expectBytes(await source.read(0, 9), DATA.subarray(0, 9));
    await server.order([], { ...order, token: 'never' });
    const error = await rejection(source.read(0, 9));
    expectError(error, 'SOURCE_FAILED');
    expect([error.httpStatus, count]).toEqual([httpStatus, 3]);
  });

  test('outlasts a spell without a network, in which its function fails too', async () => {
    const server = await serving(DATA);
    const link = vi.fn(() => server.url);
    const source = await httpSource(link);
    link.mockRejectedValueOnce(new TypeError('offline'));
    await server.order([{ dropAfter: 0 }]);
    expectBytes(await source.read(0, 9), DATA.subarray(0, 9));
    expect(link).toHaveBeenCalledTimes(3);
  });

  test("passes on its function's own error, and asks again for the next read, also after a hang", async () => {
    const server = await serving(DATA);
    const reason = new Error('signed out');
    const link = vi.fn(() => server.url);
    const source = await httpSource(link);
    link.mockRejectedValueOnce(reason);
    await server.order([{ status: 403 }]);
    expect(await rejection(source.read(0, 1))).toBe(reason);
    link.mockReturnValueOnce(new Promise(() => {}));
    const signal = AbortSignal.timeout(10);
    expect(await rejection(source.read(0, 1, { signal }))).toBe(signal.reason);
    expectBytes(await source.read(0, 1), DATA.subarray(0, 1));
  });
});

describe('a secret in the URL is in no error', () => {
  const textOf = (value) =>
    value instanceof Object
      ? Object.getOwnPropertyNames(value)
          .map((name) => textOf(value[name]))
          .join()
      : `${value}`;
  const quoting = async (url) => {
    throw Object.assign(new Error(`request to ${url} failed`, { cause: new Error('no hunter here') }), {
      url,
      code: 'ERESET',
    });
  };

  test.each([
    ['as a password', (url) => url.replace('//', '//me:hunter@'), {}, {}, /password/],
    ['after a refusal', (url) => `${url}?signature=hunter`, { status: 403 }, {}, /403/],
    ['after a lost connection', (url) => `${url}?signature=hunter`, { dropAfter: 0 }, {}, /request failed/],
    ['from a fetch that quotes it', (url) => `${url}/hunter`, {}, { fetch: quoting }, /request failed/],
    ['nor is a bad header', (url) => url, {}, { headers: { Authorization: 'hunter\n2' } }, /request failed/],
  ])('%s', async (_, urlFor, order, options, cause) => {
    const error = await rejection(httpSource(urlFor((await serving(DATA, order)).url), { retries: 0, ...options }));
    expectError(error, 'SOURCE_FAILED', cause);
    expect(textOf(error)).not.toMatch('hunter');
    if (options.fetch) expect(error.cause.code).toBe('ERESET');
  });
});

test('what is no URL, and a misspelt option, are refused before any request', async () => {
  const fetch = vi.fn();
  // In a page, any other text is a relative URL.
  for (const url of ['http://[hunter', ...(IS_BROWSER ? [] : ['not a url', 'example.com/hunter'])]) {
    for (const args of [[url], [url, { fetch }], [() => url, { fetch }]]) {
      const error = await rejection(httpSource(...args));
      expectError(error, 'INVALID_ARGUMENT', /must be a URL/);
      expect(error.message).not.toMatch('hunter');
    }
  }
  expectError(
    await rejection(httpSource('https://example.invalid/', { fetch, retires: 1 })),
    'INVALID_ARGUMENT',
    /retires/,
  );
  expect(fetch).not.toHaveBeenCalled();
});

describe.each(FORMATS)('a source that wraps httpSource and passes on its members, for $name,', (format) => {
  test('takes as few requests', async () => {
    const data = concat(Array(6).fill(DATA));
    const server = await serving(format.seal(KEY, data));
    const source = await httpSource(server.url);
    const wrapper = {
      size: source.size,
      read: (...args) => source.read(...args),
      stream: (...args) => source.stream(...args),
    };
    const reader = await format.open(KEY, wrapper);
    await server.order([]);
    expectBytes(await readAll(reader.stream()), data);
    expect(await server.log()).toHaveLength(1);
  });
});

describe("the source's own stream", () => {
  test('gives a range, cut at the end, and goes on after a short answer under a strong ETag', async () => {
    const source = await httpSource((await serving(DATA, { ...tagged('"1"'), cap: 700_000 })).url);
    expectBytes(await readAll(source.stream(9, DATA.length)), DATA.subarray(9));
  });

  test('never joins two versions, or two answers without a strong ETag', async () => {
    const server = await serving(DATA, tagged('"1"'));
    const source = await httpSource(server.url);
    await server.order([{ ...tagged('"1"'), cap: 500 }], tagged('"2"'));
    const changed = await drain(source.stream(0, 900));
    expectError(changed.error, 'SOURCE_FAILED', /changed/);
    expectBytes(changed.bytes, DATA.subarray(0, 500));
    await server.order([], { ...tagged('W/"1"'), cap: 500 });
    expectError((await drain((await httpSource(server.url)).stream(0, 900))).error, 'SOURCE_FAILED', /no strong ETag/);
  });
});

describe("the user's own fetch", () => {
  test('gets the rest of the options, and may give a body that is no stream', async () => {
    const server = await serving(DATA);
    const own = vi.fn(async (url, init) => {
      const response = await fetch(url, init);
      return { status: response.status, headers: response.headers, arrayBuffer: () => response.arrayBuffer() };
    });
    const source = await httpSource(server.url, { fetch: own, retries: 1, redirect: 'error' });
    expectBytes(await source.read(7, 99), DATA.subarray(7, 106));
    expect(Object.keys(own.mock.lastCall[1]).sort()).toEqual(['cache', 'headers', 'method', 'redirect', 'signal']);
  });

  test('is given no cache setting where Request refuses one', async () => {
    const { url } = await serving(DATA);
    const own = vi.fn((...args) => fetch(...args));
    vi.stubGlobal(
      'Request',
      class {
        constructor() {
          throw new Error("The 'cache' field is not implemented.");
        }
      },
    );
    onTestFinished(() => vi.unstubAllGlobals());
    await httpSource(url, { fetch: own });
    expect(own.mock.lastCall[1]).not.toHaveProperty('cache');
  });

  test('is refused if it is no function, as are bad retries and links', async () => {
    for (const args of [['/', { fetch: 1 }], ['/', { retries: -1 }], ['/', { retries: 0.5 }], [() => 7]])
      expectError(await rejection(httpSource(...args)), 'INVALID_ARGUMENT');
  });
});
