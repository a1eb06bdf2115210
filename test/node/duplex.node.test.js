import { once } from 'node:events';
import { Readable, Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { gunzipSync } from 'node:zlib';
import { OpenStream, SealStream, seal } from 'snowmelt';
import { chacha20Poly1305 as aead } from 'snowmelt/chacha';
import { toDuplex } from 'snowmelt/node';
import { describe, expect, test } from 'vitest';
import { concat, range, seeded, withBitFlipped } from '../support/bytes.js';
import { until, watchBackpressure } from '../support/events.js';
import { expectBytes, expectError, expectRefusal, rejection } from '../support/expect.js';
import { STREAMS } from '../support/stream-table.js';
import { pause } from '../support/streams.js';

const [KEY, DATA] = [seeded(1).bytes(32), seeded(2).bytes(300_000)];
const SEALED = seal(aead, KEY, DATA);
const inPieces = (bytes, length = 1400) =>
  Readable.from(range(Math.ceil(bytes.length / length)).map((i) => bytes.subarray(i * length, (i + 1) * length)));

test.each(STREAMS)('passes data through $name in a pipeline', async ({ keyLength, make, input, plaintext }) => {
  const key = KEY.subarray(0, keyLength);
  const output = await pipeline(inPieces(input(key, DATA)), toDuplex(make(key)), buffer);
  expectBytes(plaintext(key, output), DATA);
});

test("takes other people's streams, and strings", async () => {
  const zipped = await pipeline(Readable.from(['te', 'xt']), toDuplex(new CompressionStream('gzip')), buffer);
  expect(`${gunzipSync(zipped)}`).toBe('text');
});

/** Each reads a Duplex its own way, and rejects with its error. */
const READERS = {
  'for await, slowly': async (duplex, take) => {
    for await (const chunk of duplex) await pause(take(chunk) && 2);
  },
  'a pipe that pauses it': async (duplex, take) => {
    duplex.pipe(new Writable({ highWaterMark: 1, write: (chunk, _, done) => setTimeout(done, take(chunk) && 2) }));
    await once(duplex, 'end');
  },
  'data events': (duplex, take) => once(duplex.on('data', take), 'end'),
  'read(), late': async (duplex, take) => {
    await until(() => duplex.read(0) ?? duplex.readableLength > 0);
    duplex.on('readable', () => {
      for (let chunk = duplex.read(4096); chunk; chunk = duplex.read(4096)) take(chunk);
    });
    await once(duplex, 'end');
  },
};

describe.each(Object.entries(READERS))('read by %s', (_, read) => {
  test.each([
    ['damage, in small pieces', withBitFlipped(SEALED, 8 * 200_000), 1400, 'AUTH_FAILED'],
    ['damage, in one piece', withBitFlipped(SEALED, 8 * 200_000), SEALED.length, 'AUTH_FAILED'],
    ['a cut', SEALED.subarray(0, 56 + 12 * 16400), 1400, 'TRUNCATED'],
  ])('it gives all that is authentic before %s, and then the error', async (_, file, length, code) => {
    const [duplex, chunks] = [toDuplex(new OpenStream(aead, KEY)), []];
    inPieces(file, length).pipe(duplex);
    expectError(await rejection(read(duplex, (chunk) => chunks.push(chunk))), code);
    expectBytes(concat(chunks), DATA.subarray(0, 12 * 16384));
  });
});

test('fails a reader that waits for more bytes than were authentic', async () => {
  const duplex = toDuplex(new OpenStream(aead, KEY)).on('readable', () => duplex.read(100_000));
  duplex.write(withBitFlipped(SEALED, 8 * 50_000));
  expectError((await once(duplex, 'error'))[0], 'AUTH_FAILED');
});

test('reports a wrong key to its writer, with nobody reading', async () => {
  const duplex = toDuplex(new OpenStream(aead, withBitFlipped(KEY, 0)));
  const written = new Promise((resolve) => duplex.write(SEALED, resolve));
  for (const error of [(await once(duplex, 'error'))[0], await written]) expectError(error, 'WRONG_KEY');
});

test('holds its writer back while nobody reads', async () => {
  const untilHeldBack = watchBackpressure();
  let taken = 0;
  const duplex = toDuplex(new SealStream(aead, KEY, { onProgress: (bytes) => (taken = bytes) }));
  Readable.from(Array(100).fill(DATA)).pipe(duplex);
  duplex.read(0);
  await untilHeldBack();
  expect(taken).toBeLessThan(2 ** 21);
  duplex.destroy();
});

test("fails with its stream's signal, with or without a reason", async () => {
  for (const reason of [new Error('enough'), null]) {
    const controller = new AbortController();
    const duplex = toDuplex(new SealStream(aead, KEY, { signal: controller.signal }));
    controller.abort(reason);
    const [error] = await once(duplex, 'error');
    expect(error.code ?? error).toBe(reason ?? 'INTERRUPTED');
  }
});

test('writes no last chunk when the source fails', async () => {
  const [reason, chunks] = [new Error('lost'), []];
  async function* source() {
    yield DATA;
    await until(() => concat(chunks).length > DATA.length - 16384);
    throw reason;
  }
  const duplex = toDuplex(new SealStream(aead, KEY)).on('data', (chunk) => chunks.push(chunk));
  expect(await rejection(pipeline(source, duplex))).toBe(reason);
  await until(() => duplex.closed);
  expect((concat(chunks).length - 56) % 16400).toBe(0);
});

test('refuses what is no pair, a used one, and options', () => {
  const used = new SealStream(aead, KEY);
  toDuplex(used).destroy();
  for (const args of [[], [new ReadableStream()], [used], [new SealStream(aead, KEY), { objectMode: true }]])
    expectRefusal(() => toDuplex(...args), 'INVALID_ARGUMENT');
});
