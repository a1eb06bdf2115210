import { threads, useThreads } from 'snowmelt';
import { argon2id, scrypt } from 'snowmelt/kdf';
import { afterEach, expect, test } from 'vitest';
import { currentBackend } from '../../src/engine/backends.js';
import { mixParts } from '../../src/engine/threads/mixing.js';
import { scrypt as algorithm } from '../../src/generated/scrypt.js';
import { pbkdf2Once, scryptPlan, scrypt as scryptTask } from '../../src/hashes/scrypt.js';
import { onEachBackend } from '../support/backends.js';
import { hex, range, seeded, toHex } from '../support/bytes.js';
import { expectBytes, expectError, rejection } from '../support/expect.js';
import { answered, vectorJson, vectorTest } from '../support/outside.js';
import { finished } from '../support/tasks.js';

const cases = answered(
  'openssl.scrypt',
  (random = seeded(1)) =>
    [
      ...range(24).map((i) => ({ N: 2 ** (1 + (i % 12)), r: 1 + (i % 9), p: 1 + random.below(2) })),
      // Large enough for a thread; one block longer than a slice; and more blocks than are hashed between pauses.
      { N: 2 ** 14, r: 1, p: 2 },
      { N: 2, r: 2100, p: 1 },
      { N: 2, r: 1, p: 70 },
    ].map((cost, i) => ({
      password: random.bytes(random.below(150)),
      salt: random.bytes(i === 0 ? 20_000 : random.below(80)),
      length: i === 1 ? 9000 : 1 + random.below(100),
      cost,
    })),
  ({ password, salt, length, cost }) => [password, salt, length, cost.N, cost.r, cost.p],
);

const USUAL_THREADS = threads();
afterEach(() => useThreads(USUAL_THREADS));

onEachBackend('scrypt', () => {
  vectorTest("passes RFC 7914's PBKDF2 and ROMix, and its cases below 1 GiB", async () => {
    const [vectors, backend] = [await vectorJson('scrypt/rfc7914.json'), currentBackend()];
    const [[first], key] = [vectors.pbkdf2Sha256, new Uint8Array(64)];
    await finished(pbkdf2Once(backend, hex(first.password), hex(first.salt), key));
    expect(toHex(key)).toBe(first.output);

    const [{ input, output, N }] = vectors.roMix;
    const mixing = { ...scryptPlan({ log2N: Math.log2(N), r: input.length / 256 }), parts: hex(input) };
    await finished(mixParts({ backend, threadLimit: 0 }, algorithm.family, mixing));
    expect(toHex(mixing.parts)).toBe(output);

    for (const { password, salt, N, r, p, output } of vectors.scrypt.slice(0, 3))
      expect(toHex(await scrypt(hex(password), hex(salt), 64, { N, r, p }))).toBe(output);
  });

  test('agrees with OpenSSL when it keeps half of its table', async () => {
    const settings = { backend: currentBackend(), threadLimit: 0 };
    for (const { password, salt, length, cost, expected } of (await cases()).filter(({ cost }) => cost.N > 2)) {
      const halved = { log2N: Math.log2(cost.N), r: cost.r, p: cost.p, isHalved: true };
      expectBytes(await finished(scryptTask(settings, password, salt, halved, length)), expected);
    }
  });

  test.each([0, 2])('agrees with OpenSSL, with %i threads', async (count) => {
    useThreads(count);
    for (const { password, salt, length, cost, expected } of await cases())
      expectBytes(await scrypt(password, salt, length, cost), expected);
  });
});

test('a salt that is text is refused with the advice to encode it as its writer did', async () => {
  const salt = '0123456789abcdef';
  const calls = [
    scrypt('x', salt, 32, { N: 2, r: 1, p: 1 }),
    argon2id('x', salt, 32, { memoryKiB: 8, passes: 1, lanes: 1 }),
  ];
  for (const outcome of calls.map(rejection))
    expectError(await outcome, 'INVALID_ARGUMENT', /as the program that stored it did/);
});
