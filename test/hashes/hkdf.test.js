import { test } from 'vitest';
import { currentBackend } from '../../src/engine/backends.js';
import { hkdfExpand } from '../../src/hashes/hkdf.js';
import { onEachBackend } from '../support/backends.js';
import { range, seeded } from '../support/bytes.js';
import { expectBytes } from '../support/expect.js';
import { answered } from '../support/outside.js';

const cases = answered(
  'openssl.hkdfExpand',
  (random = seeded(1)) =>
    [...range(300), 40_000].map((length) => ({
      key: random.bytes(1 + (length % 128)),
      info: random.bytes(length),
      length: 1 + random.below(200),
    })),
  ({ key, info, length }) => [key, info, length],
);

onEachBackend('HKDF-Expand with SHA-512', () => {
  test('agrees with OpenSSL on every length of key and info, however info is split', async () => {
    const random = seeded(2);
    for (const { key, info, length, expected } of await cases()) {
      expectBytes(hkdfExpand(currentBackend(), key, random.split(info), length), expected);
    }
  });
});
