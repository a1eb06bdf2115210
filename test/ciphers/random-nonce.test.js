import { withRandomNonce } from 'snowmelt';
import { aesGcmWith } from 'snowmelt/aes';
import { chacha20, xchacha20Poly1305 } from 'snowmelt/chacha';
import { secretbox } from 'snowmelt/salsa';
import { describe, expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { range, seeded, toHex, withBitFlipped } from '../support/bytes.js';
import { AEADS } from '../support/catalogue.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { oracle, oracleTest } from '../support/outside.js';

const random = seeded(1);
const [key, aad] = [random.bytes(32), random.bytes(9)];
const CIPHERS = [
  ...AEADS.map((entry) => ({ ...entry, options: { aad } })),
  { name: 'secretbox', aead: secretbox, oracle: 'sodium.secretbox' },
];

onEachBackend('withRandomNonce', () => {
  describe.each(CIPHERS)('of $name', ({ aead, oracle: outside, options }) => {
    const [{ seal, open }, { nonceLength }] = [withRandomNonce(aead), aead];
    const key = seeded(2).bytes(aead.keyLengths.at(-1));

    oracleTest(outside)(`gives a nonce, then what ${outside} gives for it`, async () => {
      const messages = [0, 1, 100, 20_000].map(random.bytes);
      const sealed = messages.map((data) => seal(key, data, options));
      const expected = await oracle(
        outside,
        sealed.map((bytes, i) => [key, bytes.subarray(0, nonceLength), messages[i], aad]),
      );
      for (const [i, bytes] of sealed.entries()) {
        expectBytes(bytes.subarray(nonceLength), expected[i]);
        expectBytes(open(key, bytes, options), messages[i]);
      }
    });

    test('picks every byte of the nonce anew', () => {
      const sealed = range(20).map(() => seal(key, aad, options));
      expect(new Set(sealed.map(toHex)).size).toBe(20);
      for (const at of range(nonceLength)) expect(new Set(sealed.map((bytes) => bytes[at])).size).toBeGreaterThan(1);
    });

    test('refuses every cut and every damaged byte', () => {
      const sealed = seal(key, aad, options);
      for (const at of range(sealed.length)) {
        for (const bad of [sealed.subarray(0, at), withBitFlipped(sealed, 8 * at)])
          expectRefusal(() => open(key, bad, options), 'AUTH_FAILED');
      }
    });
  });
});

test('withRandomNonce refuses short nonces, ciphers with no tag, imitations, and aad that secretbox would drop', () => {
  for (const bad of [aesGcmWith({ nonceLength: 11 }), chacha20, { ...secretbox }, { ...xchacha20Poly1305 }, undefined])
    expectRefusal(() => withRandomNonce(bad), 'INVALID_ARGUMENT', /^cipher/);
  const { seal, open } = withRandomNonce(secretbox);
  expectRefusal(() => open('hunter2', aad), 'INVALID_ARGUMENT', /^key/);
  for (const call of [seal, open]) expectRefusal(() => call(key, seal(key, aad), { aad }), 'INVALID_ARGUMENT', /aad/);
});

test('secretbox describes itself like every cipher', () => {
  expect(secretbox).toMatchObject({ name: 'secretbox', keyLengths: [32], nonceLength: 24 });
});
