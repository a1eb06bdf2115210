import { threads, useThreads } from 'snowmelt';
import { argon2d, argon2i, argon2id } from 'snowmelt/kdf';
import { afterEach, expect } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { hex, range, seeded, toHex } from '../support/bytes.js';
import { expectBytes } from '../support/expect.js';
import { answered, oracleTest, vectorJson, vectorTest } from '../support/outside.js';

const oneLane = answered(
  'sodium.argon2id',
  (random = seeded(1)) =>
    // A block of addresses serves 128 blocks of a slice, so 512 KiB is an edge.
    [...range(9).map((i) => 8 + i), 100, 508, 512, 516, 1024, 1031, 2100].map((memoryKiB) => ({
      password: random.bytes(random.below(200)),
      salt: random.bytes(16),
      length: 16 + random.below(100),
      options: { memoryKiB, passes: 1 + random.below(3) },
    })),
  ({ password, salt, length, options }) => [password, salt, length, options.memoryKiB, options.passes],
);

const anyLanes = answered(
  'pyca.argon2id',
  (random = seeded(2)) =>
    [
      ...[4, 63, 64, 65, 96, 97, 1025, 2100].map((length, i) => [length, 8 * (i + 1) + random.below(200), i + 1]),
      // Large enough for threads to share the lanes, unevenly.
      [32, 3100, 3],
    ].map(([length, memoryKiB, lanes]) => {
      const [password, secret, aad] = range(3).map(() => random.bytes(random.below(2) * random.below(200)));
      const options = { memoryKiB, passes: memoryKiB > 1000 ? 2 : 1 + random.below(3), lanes, secret, aad };
      return { password, salt: random.bytes(8 + random.below(150)), length, options };
    }),
  ({ password, salt, length, options: { secret, aad, memoryKiB, passes, lanes } }) => [
    ...[password, salt, secret, aad],
    ...[length, memoryKiB, passes, lanes],
  ],
);

/** In the order of the RFC's numbers. */
const TYPES = { argon2d, argon2i, argon2id };

const everyType = answered(
  'pycffi.argon2',
  (random = seeded(3)) =>
    // The second has two blocks of addresses in a segment, and the last is large enough for threads to share its lanes.
    [
      [8, 1],
      [530, 1],
      [77, 3],
      [2100, 2],
    ].flatMap(([memoryKiB, lanes]) =>
      range(6).map((i) => ({
        type: i >> 1,
        password: random.bytes(random.below(40)),
        salt: random.bytes(8 + random.below(20)),
        length: 4 + random.below(99),
        options: { version: i % 2 ? 16 : 19, memoryKiB, passes: 2, lanes },
      })),
    ),
  ({ type, password, salt, length, options: { version, memoryKiB, passes, lanes } }) => [
    password,
    salt,
    type,
    version,
    length,
    memoryKiB,
    passes,
    lanes,
  ],
);

const USUAL_THREADS = threads();
afterEach(() => useThreads(USUAL_THREADS));

async function check(cases) {
  for (const { type = 2, password, salt, length, options, expected } of await cases()) {
    const derive = Object.values(TYPES)[type];
    expectBytes(await derive(password, salt, length, options), expected, `${derive.name}, ${options.memoryKiB} KiB`);
  }
}

onEachBackend('Argon2', () => {
  vectorTest("passes RFC 9106's case, and the reference code's small ones", async () => {
    const files = [await vectorJson('argon2/rfc9106.json'), await vectorJson('argon2/reference.json')];
    const cases = files.flatMap((file) => file.argon2id).filter(({ memoryKiB }) => memoryKiB < 1024);
    expect(cases).toHaveLength(3);
    for (const { password, salt, secret = '', associatedData = '', memoryKiB, passes, lanes, tag } of cases) {
      const options = { memoryKiB, passes, lanes, secret: hex(secret), aad: hex(associatedData) };
      expect(toHex(await argon2id(hex(password), hex(salt), 32, options))).toBe(tag);
    }
  });

  vectorTest("passes the reference code's cases for each type and version", async () => {
    const { cases } = await vectorJson('argon2-strings/types.json');
    expect(cases).toHaveLength(6);
    for (const { type, password, salt, secret, associatedData, tag, ...costs } of cases) {
      const options = { ...costs, secret: hex(secret), aad: hex(associatedData) };
      expect(toHex(await TYPES[type](hex(password), hex(salt), 32, options))).toBe(tag);
    }
  });

  oracleTest('pycffi.argon2')('agrees with the reference code on each type and version', () => check(everyType));

  oracleTest('sodium.argon2id')('agrees with libsodium', () => check(oneLane));

  oracleTest('pyca.argon2id').each([0, 2])(
    'agrees with OpenSSL on lanes, secrets and lengths, with %i threads',
    (count) => {
      useThreads(count);
      return check(anyLanes);
    },
  );
});
