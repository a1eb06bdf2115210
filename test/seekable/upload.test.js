import { open, resumeSeal, sealedSize, sealSeekable } from 'snowmelt';
import * as age from 'snowmelt/age';
import { chacha20Poly1305 } from 'snowmelt/chacha';
import { describe, expect, test, vi } from 'vitest';
import { readFixture } from '#host';
import { fromBase64, inTheClear } from '../support/age-keys.js';
import { onEachBackend } from '../support/backends.js';
import { concat, detach, range, seeded, toHex, withBitFlipped } from '../support/bytes.js';
import { CHUNKED } from '../support/catalogue.js';
import { onEachExecutor } from '../support/executors.js';
import { expectBytes, expectError, rejection } from '../support/expect.js';
import { identityFor } from '../support/formats.js';
import { counting } from '../support/frozen.js';
import { mutate, noteOutcome } from '../support/mutations.js';
import { drain, pause } from '../support/streams.js';

const SEGMENT = 262144;
const DATA = seeded(1).bytes(3 * SEGMENT + 5);
const SMALL = DATA.subarray(0, 100);
const reason = new Error('from outside');
const context = 'frozen';
const identities = identityFor(counting(32));
const recipients = age.recipientOf(identities);

const FORMATS = [
  ...CHUNKED.map(({ aead, keyLength, label }) => {
    const key = counting(keyLength);
    return {
      name: label,
      begin: (source, options) => sealSeekable(aead, key, source, { context, ...options }),
      resume: (source, token, options) => resumeSeal(aead, key, source, token, { context, ...options }),
      open: (file) => open(aead, key, file, { context }),
      sizeFor: sealedSize,
    };
  }),
  {
    name: 'age',
    begin: (source, options) => age.encryptSeekable(source, { recipients, ...options }),
    resume: age.resumeEncrypt,
    open: (file) => age.decrypt(file, { identities }),
    sizeFor: (length) => age.encryptedSize(length, { recipients }),
  },
];
/** The ciphers share all of the code above their chunks. */
const BOTH = [FORMATS[0], FORMATS.at(-1)];

const whole = (reader) => reader.read(0, reader.size);

/** Its answers come late and out of order, and it may change its content whenever it is asked. */
function sourceFor(bytes, random, meddle = () => {}) {
  async function read(offset, length) {
    meddle();
    await pause(random.below(2));
    meddle();
    return bytes.subarray(offset, offset + length);
  }
  return { size: bytes.length, read: vi.fn(read) };
}

onEachExecutor('an upload', (fits) => {
  // One cipher for WebCrypto, and both formats elsewhere.
  const formats = BOTH.some(fits) ? BOTH : [FORMATS[2]];
  describe.each(formats)('of $name', ({ begin, resume, open, sizeFor }) => {
    test('is a file that opens, whose ranges are the same in any order and after resuming', async () => {
      const random = seeded(2);
      for (const length of [0, 1, 65536, SEGMENT - 1, SEGMENT, SEGMENT + 1, 2 * SEGMENT, DATA.length]) {
        const data = DATA.subarray(0, length);
        const reader = await begin(sourceFor(data, random));
        const file = await whole(reader);
        expect([reader.size, file.length]).toEqual([sizeFor(length), sizeFor(length)]);
        expectBytes(await open(file), data);

        const resumed = await resume(new Blob([data]), reader.token);
        expect(resumed.token).toEqual(reader.token);
        const header = sizeFor(0) - 16;
        const edges = [0, header, sizeFor(SEGMENT + 1) - 17, file.length - 16, file.length];
        const edge = () => Math.max(0, random.pick(edges) + random.below(3) - 1);
        await Promise.all(
          range(8).map(async () => {
            const [start, end] = [edge(), random.below(2) ? edge() : random.below(file.length)].sort((a, b) => a - b);
            expectBytes(await random.pick([reader, resumed]).read(start, end - start), file.subarray(start, end));
            const { bytes, chunks, error } = await drain(resumed.stream(start, end - start));
            expect([error, chunks.filter((chunk) => chunk.buffer.byteLength > chunk.length)]).toEqual([undefined, []]);
            expectBytes(bytes, file.subarray(start, end));
          }),
        );
      }
    });

    test('never gives a byte that differs from the first ciphertext, wherever and whenever its source changes', async () => {
      const random = seeded(3);
      const first = await begin(DATA);
      const file = await whole(first);
      for (const round of range(12)) {
        const live = round % 2 ? DATA.slice() : new Uint8Array(new SharedArrayBuffer(DATA.length));
        live.set(DATA);
        const place = random.pick([0, SEGMENT - 1, SEGMENT, DATA.length - 1, random.below(DATA.length)]);
        // It goes back and forth, also while a read is sealing it.
        let odds = round < 2 ? 2 : 1e9;
        const meddle = () => {
          if (random.below(odds) === 0) live[place] ^= 0x40;
        };
        const source = round % 4 < 2 ? sourceFor(live, random, meddle) : live;
        const timer = setInterval(meddle);
        try {
          const reader = await resume(source, first.token, { onProgress: meddle });
          odds = 3;
          await Promise.all(
            range(4).map(async (i) => {
              meddle();
              const [start, length] = [random.below(file.length), random.below(file.length)];
              const expected = file.subarray(start, start + length);
              const { bytes, error } = await (i % 2
                ? drain(reader.stream(start, length, { onProgress: meddle }))
                : reader.read(start, length).then(
                    (bytes) => ({ bytes }),
                    (error) => ({ bytes: [], error }),
                  ));
              expectBytes(bytes, error ? expected.subarray(0, bytes.length) : expected);
              if (error) expectError(error, 'SOURCE_FAILED', /not what it was/);
            }),
          );
          // Whatever those reads met, both outcomes are now forced.
          odds = 1e9;
          live[place] = DATA[place] ^ 0x40;
          expectError(await rejection(whole(reader)), 'SOURCE_FAILED', /not what it was/);
          live[place] = DATA[place];
          expectBytes(await whole(reader), file);
        } catch (error) {
          if (round >= 2 || error.name !== 'SnowmeltError') throw error;
          expectError(error, 'SOURCE_FAILED');
        } finally {
          clearInterval(timer);
        }
      }
    });

    test('holds back the whole segment that changed, and no other', async () => {
      const live = DATA.slice();
      const reader = await begin(live);
      const file = await whole(reader);
      const [start, end] = [1, 2].map((segments) => sizeFor(segments * SEGMENT + 1) - 17);
      live[2 * SEGMENT - 1] ^= 1;
      const { bytes, error } = await drain(reader.stream());
      expectBytes(bytes, file.subarray(0, start));
      for (const refusal of [
        error,
        await rejection(reader.read(start, 1)),
        await rejection(resume(live, reader.token)),
      ])
        expectError(refusal, 'SOURCE_FAILED');
      expectBytes(await reader.read(end, 1e9), file.subarray(end));
    });
  });
});

onEachBackend('frozen tokens', () => {
  test.each(FORMATS)('of $name give the file that they were made for', async ({ name, resume, open }) => {
    const { token, sha256 } = JSON.parse(await readFixture('frozen-tokens.json', 'utf8'))[name];
    const data = counting(600_000);
    const file = await whole(await resume(data, fromBase64(token)));
    expect(toHex(new Uint8Array(await crypto.subtle.digest('SHA-256', file)))).toBe(sha256);
    expectBytes(await open(file), data);
  });
});

describe.each(BOTH)('an upload of $name', ({ name, begin, resume }) => {
  test('has keys of its own, which outlast changes to its token', async () => {
    const [reader, other] = [await begin(SMALL), await begin(SMALL)];
    const [file, token] = [await whole(reader), reader.token.slice()];
    expect(file.subarray(-50)).not.toEqual((await whole(other)).subarray(-50));
    const resuming = resume(SMALL, reader.token);
    reader.token.fill(0);
    for (const each of [reader, await resuming]) expect(await whole(each)).toEqual(file);
    other.destroy();
    expect((await resume(SMALL, other.token)).token).not.toEqual(token);
  });

  test('refuses another size, a missing token, and a token of the other format', async () => {
    const { token } = await begin(SMALL);
    for (const length of [0, 99, 101])
      expectError(await rejection(resume(DATA.subarray(0, length), token)), 'SOURCE_FAILED', /size/);
    for (const missing of [undefined, null, '', toHex(token), [...token], {}, new Uint8Array(0), detach(token.slice())])
      expectError(await rejection(resume(SMALL, missing)), 'INVALID_ARGUMENT', /token/);
    const other = await BOTH.find((format) => format.name !== name).begin(SMALL);
    expectError(await rejection(resume(SMALL, other.token)), 'MALFORMED');
    expectError(await rejection(resume(SMALL, token.with(0, 2))), 'UNSUPPORTED', /version/);
    expectError(await rejection(resume(SMALL, concat(token, new Uint8Array(2 ** 22)))), 'LIMIT_EXCEEDED');
  });

  test('refuses a token with any bit changed, or mutated at random, without reading the source', async () => {
    const { token } = await begin(SMALL);
    const [random, codes] = [seeded(4), new Set()];
    const source = sourceFor(SMALL, random);
    const edits = [
      ...range(token.length).map((at) => withBitFlipped(token, 8 * at + random.below(8))),
      ...range(1000).map(() => mutate(random, token, [Uint8Array.of(0), Uint8Array.of(255, 255)])),
    ];
    for (const edited of edits.filter((bytes) => `${bytes}` !== `${token}`))
      noteOutcome(codes, await rejection(resume(source, edited)));
    expect([...codes]).toEqual(expect.arrayContaining(['AUTH_FAILED', 'MALFORMED', 'UNSUPPORTED']));
    expect([codes.has(undefined), source.read.mock.calls]).toEqual([false, []]);
  });

  test('reports its first pass, which a signal or its source can end', async () => {
    const onProgress = vi.fn();
    const { token } = await begin(DATA, { onProgress });
    expect(onProgress).toHaveBeenLastCalledWith(DATA.length);
    const failing = (error) => ({ size: DATA.length, read: () => Promise.reject(error) });
    for (const call of [begin, (source, options) => resume(source, token, options)]) {
      const controller = new AbortController();
      expect(
        await rejection(call(DATA, { signal: controller.signal, onProgress: () => controller.abort(reason) })),
      ).toBe(reason);
      expect(await rejection(call(DATA, { signal: controller.signal }))).toBe(reason);
      expect(await rejection(call(failing(reason)))).toBe(reason);
      const stale = new DOMException('', 'NotReadableError');
      const staleBlob = Object.assign(new Blob([DATA]), {
        slice: () => ({ arrayBuffer: () => Promise.reject(stale) }),
      });
      expectError(await rejection(call(staleBlob)), 'SOURCE_FAILED');
      expect(await rejection(call(failing(stale)))).toBe(stale);
      expectError(await rejection(call({ size: DATA.length, read: async () => SMALL })), 'SOURCE_FAILED');
      for (const args of [['file.txt'], [new ReadableStream()], [DATA, { armor: true }]])
        expectError(await rejection(call(...args)), 'INVALID_ARGUMENT');
    }
    expectError(await rejection(begin({ size: 2 ** 53 - 1, read() {} })), 'LIMIT_EXCEEDED');
  });

  test('ends its reads when it is destroyed', async () => {
    const reader = await begin(sourceFor(DATA, seeded(5)));
    const [reading, streaming] = [rejection(whole(reader)), drain(reader.stream())];
    reader.destroy();
    for (const error of [await reading, (await streaming).error, await rejection(reader.read(0, 1))])
      expectError(error, 'DESTROYED');
  });
});

test("sealSeekable's token is for one key, context and cipher", async () => {
  const { token } = await FORMATS[0].begin(DATA);
  expect(token).toHaveLength(130);
  for (const resuming of [
    resumeSeal(chacha20Poly1305, DATA.subarray(0, 32), DATA, token, { context }),
    resumeSeal(chacha20Poly1305, counting(32), DATA, token),
    FORMATS[2].resume(DATA, token),
  ].map(rejection))
    expectError(await resuming, 'WRONG_KEY');
});

test('an age upload resumes without its passphrase or its object', async () => {
  for (const [lock, keys] of [
    [{ passphrase: 'x', workFactor: 2 }, { passphrase: 'x' }],
    [{ recipients: inTheClear() }, { identities: inTheClear() }],
  ]) {
    const { token } = await age.encryptSeekable(SMALL, lock);
    expect(await age.decrypt(await whole(await age.resumeEncrypt(SMALL, token)), keys)).toEqual(SMALL);
    expectError(await rejection(age.resumeEncrypt(SMALL, token, lock)), 'INVALID_ARGUMENT');
  }
});
