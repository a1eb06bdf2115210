import { CipherStream, OpenStream, open, openedSize, SealStream, seal, sealedSize } from 'snowmelt';
import { aesGcm } from 'snowmelt/aes';
import { chacha20, chacha20Poly1305, xchacha20Poly1305 } from 'snowmelt/chacha';
import { describe, expect, test } from 'vitest';
import { InputKey } from '../../src/formats/chunked/format.js';
import { onEachBackend } from '../support/backends.js';
import { concat, range, seeded, utf8, withBitFlipped } from '../support/bytes.js';
import { CHUNKED } from '../support/catalogue.js';
import { onEachExecutor } from '../support/executors.js';
import { expectBytes, expectError, expectRefusal, rejection } from '../support/expect.js';
import { oracle, oracleTest } from '../support/outside.js';
import { attempt, drain, pause, sourceOf, through } from '../support/streams.js';

const CHUNK = 16384;
const startOf = (index) => 56 + 16400 * index;
const LENGTHS = [0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK, 50_000];
const DATA = seeded(1).bytes(3 * CHUNK + 100);

onEachExecutor('chunked encryption', (fits) => {
  describe.each(CHUNKED.filter(fits))('$label', ({ aead, keyLength, label, reference = 'openssl.chunked' }) => {
    const key = seeded(2).bytes(keyLength);

    /** Each of `streams` must be what the reference seals under the same salt. */
    async function expectAsSpecified(streams) {
      const cases = streams.map(({ sealed, context, data, index = 0 }) => [
        utf8(label),
        key,
        sealed.subarray(0, 24),
        context,
        data,
        index,
      ]);
      for (const [i, expected] of (await oracle(reference, cases)).entries()) expectBytes(streams[i].sealed, expected);
    }

    /** Both readers give the same error, and the stream exactly the chunks before the damage. */
    async function expectDamage(damaged, goodChunks, code, message) {
      const result = await attempt(new OpenStream(aead, key), seeded(damaged.length).split(damaged));
      expectError(result.error, code, message);
      expectBytes(result.bytes, DATA.subarray(0, goodChunks * CHUNK));
      for (const chunk of result.chunks) expect(chunk.buffer.byteLength).toBe(chunk.length);
      expectRefusal(() => open(aead, key, damaged), code);
    }

    oracleTest(reference)('writes and reads the bytes that the specification gives', async () => {
      const streams = [];
      for (const length of LENGTHS) {
        const data = seeded(length).bytes(length);
        const context = seeded(length).bytes(length % 300);
        for (const sealed of [
          seal(aead, key, data, { context }),
          await through(new SealStream(aead, key, { context }), [data]),
        ]) {
          streams.push({ sealed, context, data });
          expectBytes(open(aead, key, sealed, { context }), data);
          expectBytes(await through(new OpenStream(aead, key, { context }), [sealed]), data);
          expect([sealedSize(length), openedSize(sealed.length)]).toEqual([sealed.length, length]);
        }
      }
      await expectAsSpecified(streams);
    });

    oracleTest(reference)('numbers chunks right up to the last that it allows', async () => {
      const streams = [];
      for (const index of [255, 2 ** 16 - 1, 2 ** 24 - 1, 2 ** 32 - 1, 2 ** 38 - 2]) {
        const { header, codec } = new InputKey(aead, key).start('seal');
        const [full, last] = [new Uint8Array(CHUNK + 16), new Uint8Array(16)];
        const ending = (at) => codec.convert({ index: at, input: new Uint8Array(0), endsStream: true }, last);
        codec.convert({ index, input: DATA.subarray(0, CHUNK), endsStream: false }, full);
        ending(index + 1);
        streams.push({
          sealed: concat(header, full, last),
          context: new Uint8Array(0),
          data: DATA.subarray(0, CHUNK),
          index,
        });
        if (index + 2 === 2 ** 38) expectError(ending(index + 2).error, 'LIMIT_EXCEEDED');
      }
      await expectAsSpecified(streams);
    });

    test('never seals alike twice', () => {
      expect(seal(aead, key, key)).not.toEqual(seal(aead, key, key));
    });

    test('reads a context string as UTF-8, and copies context bytes', async () => {
      const context = utf8('café 🔑');
      const stream = new OpenStream(aead, key, { context });
      context.fill(0);
      expectBytes(await through(stream, [seal(aead, key, key, { context: 'café 🔑' })]), key);
      for (const bad of ['\ud83d', 7, null])
        expectRefusal(() => seal(aead, key, key, { context: bad }), 'INVALID_ARGUMENT', /context/);
    });

    test('refuses a wrong key, context or header before any output', async () => {
      await expectDamage(seal(aead, withBitFlipped(key, 0), DATA), 0, 'WRONG_KEY');
      await expectDamage(seal(aead, key, DATA, { context: 'other' }), 0, 'WRONG_KEY');
      const sealed = seal(aead, key, key);
      for (const bit of range(8 * 56)) expectRefusal(() => open(aead, key, withBitFlipped(sealed, bit)), 'WRONG_KEY');
    });

    test('refuses a stream that is empty, or cut in its header or at a chunk boundary', async () => {
      const sealed = seal(aead, key, DATA);
      for (const length of [0, 1, 24, 55]) await expectDamage(sealed.subarray(0, length), 0, 'TRUNCATED');
      for (const index of range(4)) {
        for (const extra of [0, 15]) await expectDamage(sealed.subarray(0, startOf(index) + extra), index, 'TRUNCATED');
      }
    });

    test('names the chunk that was cut or has a flipped bit, and delivers those before it', async () => {
      const sealed = seal(aead, key, DATA);
      for (const index of range(4)) {
        const message = new RegExp(`Chunk ${index}, at byte ${startOf(index)} `);
        const end = Math.min(startOf(index + 1), sealed.length);
        for (const at of [startOf(index), end - 17, end - 1])
          await expectDamage(withBitFlipped(sealed, 8 * at), index, 'AUTH_FAILED', message);
        for (const at of [startOf(index) + 16, end - 1])
          await expectDamage(sealed.subarray(0, at), index, 'AUTH_FAILED', message);
      }
    });

    test('refuses chunks that are swapped, repeated, dropped or foreign, and appended bytes', async () => {
      const sealed = seal(aead, key, DATA);
      const [header, a, b, c, last] = range(5).map((i) => sealed.subarray(Math.max(0, startOf(i - 1)), startOf(i)));
      const foreign = seal(aead, key, DATA).subarray(startOf(1), startOf(2));
      for (const middle of [[c, b], [a, b, c], [c], [foreign, c], []])
        await expectDamage(concat(header, a, middle, last), 1, 'AUTH_FAILED');
      for (const extra of [new Uint8Array(1), last, sealed])
        await expectDamage(concat(sealed, extra), 3, 'AUTH_FAILED');
    });

    test('delivers every authentic chunk first, however the reader is timed', async () => {
      const damaged = withBitFlipped(seal(aead, key, DATA), 8 * startOf(3));
      const chunks = range(5).map((i) => damaged.subarray(i * 10_000, (i + 1) * 10_000));
      const opened = () => sourceOf(chunks).pipeThrough(new OpenStream(aead, key));
      const readers = {
        slow: () => drain(opened(), () => pause(2)),
        async late(readable = opened()) {
          await pause();
          return drain(readable);
        },
        async 'after a read that was given up'(readable = opened()) {
          const reader = readable.getReader();
          reader.read().catch(() => {});
          reader.releaseLock();
          return readers.late(readable);
        },
        async 'many reads at once'(reader = opened().getReader()) {
          const reads = await Promise.allSettled(range(9).map(() => reader.read()));
          return {
            bytes: concat(reads.flatMap(({ value }) => (value ? [value.value] : []))),
            error: reads.at(-1).reason,
          };
        },
        async piped(got = []) {
          const sink = new WritableStream({ write: (chunk) => pause(2).then(() => got.push(chunk)) });
          const error = await rejection(opened().pipeTo(sink));
          return { bytes: concat(got), error };
        },
      };
      for (const [name, read] of Object.entries(readers)) {
        const { bytes, error } = await read();
        expectBytes(bytes, DATA.subarray(0, 3 * CHUNK), name);
        expectError(error, 'AUTH_FAILED');
      }
    });
  });
});

onEachBackend('Cobblestone', () => {
  describe.each([16, 32])('with a %i-byte key', (keyLength) => {
    const [key, context] = [seeded(3).bytes(keyLength), utf8('interop')];
    const messages = [...LENGTHS, 2 * CHUNK - 1, 2 * CHUNK + 1].map((length) => seeded(length).bytes(length));

    oracleTest('pyca.open')('goes from us to pyca/cryptography', async () => {
      const sealed = await Promise.all(
        messages.map((data) => through(new SealStream(aesGcm, key, { context }), [data])),
      );
      const opened = await oracle(
        'pyca.open',
        sealed.map((bytes) => [key, context, bytes]),
      );
      for (const [i, data] of messages.entries()) expectBytes(opened[i], data);
    });

    oracleTest('pyca.seal')('comes from pyca/cryptography to us', async () => {
      const sealed = await oracle(
        'pyca.seal',
        messages.map((data) => [key, context, data]),
      );
      for (const [i, data] of messages.entries())
        expectBytes(await through(new OpenStream(aesGcm, key, { context }), [sealed[i]]), data);
    });
  });
});

test('the streams refuse a key size that the format lacks, and tell one AEAD from another', () => {
  const key = new Uint8Array(32);
  expectRefusal(() => new SealStream(aesGcm, key.subarray(8)), 'INVALID_ARGUMENT', /16 or 32 bytes/);
  expectRefusal(() => open(aesGcm, key, seal(chacha20Poly1305, key, key)), 'WRONG_KEY');
});

test('the streams refuse a cipher of the wrong kind', () => {
  const key = new Uint8Array(32);
  for (const bad of [xchacha20Poly1305, chacha20, { ...chacha20Poly1305 }, 'chacha20Poly1305', key, undefined]) {
    for (const Stream of [SealStream, OpenStream])
      expectRefusal(() => new Stream(bad, key), 'INVALID_ARGUMENT', /^aead/);
    for (const call of [seal, open]) expectRefusal(() => call(bad, key, key), 'INVALID_ARGUMENT', /^aead/);
  }
  expectRefusal(() => new CipherStream(chacha20Poly1305, key, new Uint8Array(12)), 'INVALID_ARGUMENT', /SealStream/);
});

test('the sizes are exact up to the limit, and refuse what no stream can be', () => {
  for (const length of [2 ** 32, 5 * 2 ** 30 + 1, 2 ** 52 - 1]) {
    const exact = 56n + BigInt(length) + 16n * (BigInt(length) / 16384n + 1n);
    expect([BigInt(sealedSize(length)), openedSize(Number(exact))]).toEqual([exact, length]);
  }
  expectRefusal(() => sealedSize(2 ** 52), 'LIMIT_EXCEEDED');
  for (const length of [0, 55, 56, 71, startOf(1), startOf(9) + 15])
    expectRefusal(() => openedSize(length), 'TRUNCATED');
  for (const bad of [-1, 0.5, Number.NaN, 2 ** 53, '72']) {
    for (const size of [sealedSize, openedSize]) expectRefusal(() => size(bad), 'INVALID_ARGUMENT');
  }
});
