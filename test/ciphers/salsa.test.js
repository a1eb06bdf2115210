import * as salsa from 'snowmelt/salsa';
import { expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { atOffset, hex, range, seeded, toHex, withBitFlipped } from '../support/bytes.js';
import { LENGTHS } from '../support/catalogue.js';
import { checkEstream, estreamCases } from '../support/estream.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { answered, oracleTest, vectorJson, vectorTest } from '../support/outside.js';

const { salsa20, xsalsa20, secretbox } = salsa;

onEachBackend('Salsa20', () => {
  test("gives the start of eSTREAM's first vector", () => {
    const keystream = salsa20.xor(hex('80'.padEnd(32, '0')), new Uint8Array(8), new Uint8Array(16));
    expect(toHex(keystream)).toBe('4dfa5e481da23ea09a31022050859936');
  });

  vectorTest.each([8, 12, 20])('passes the eSTREAM vectors for %i rounds', async (rounds) => {
    const cases = await estreamCases(`salsa20/salsa20-${rounds}_test_vec.txt`);
    expect(cases).toHaveLength(192);
    for (const entry of cases) checkEstream(salsa[`salsa${rounds}`], entry);
  });

  vectorTest("passes Crypto++'s vectors for a counter that carries", async () => {
    const cases = await vectorJson('salsa20/counter-carry.json');
    expect(cases).toHaveLength(3);
    for (const { rounds, key, nonce, blockCounter, keystream } of cases) {
      const [zeros, position] = [new Uint8Array(keystream.length / 2), 64n * BigInt(`0x${blockCounter}`)];
      expectBytes(salsa[`salsa${rounds}`].xor(hex(key), hex(nonce), zeros, { position }), hex(keystream));
    }
  });

  vectorTest("passes NaCl's XSalsa20 vectors", async () => {
    const cases = await vectorJson('xsalsa20/cryptopp-nacl.json');
    expect(cases).toHaveLength(97);
    for (const { key, nonce, plaintext, ciphertext } of cases) {
      expectBytes(xsalsa20.xor(hex(key), hex(nonce), hex(plaintext)), hex(ciphertext));
    }
  });
});

const boxes = answered(
  'sodium.secretbox',
  (random = seeded(1)) =>
    LENGTHS.map((length) => ({ key: random.bytes(32), nonce: random.bytes(24), data: random.bytes(length) })),
  ({ key, nonce, data }) => [key, nonce, data],
);

onEachBackend('secretbox', () => {
  const { bytes, below, pick } = seeded(2);
  const [key, nonce] = [bytes(32), bytes(24)];

  oracleTest('sodium.secretbox')('agrees with libsodium at every length, at any offset and in place', async () => {
    for (const { key, nonce, data, expected } of await boxes()) {
      const input = atOffset(data, below(16), 16);
      const sealed = secretbox.seal(
        key,
        nonce,
        input,
        pick([{}, { out: new Uint8Array(input.buffer, input.byteOffset) }]),
      );
      expectBytes(sealed, expected);
      expectBytes(secretbox.open(key, nonce, sealed, pick([{}, { out: sealed }, { out: sealed.subarray(16) }])), data);
    }
  });

  test('refuses any flipped bit, another key or nonce, and a message too short for a tag', () => {
    const sealed = secretbox.seal(key, nonce, bytes(20));
    const forgeries = [
      ...range(8 * sealed.length).map((bit) => [key, nonce, withBitFlipped(sealed, bit)]),
      ...range(sealed.length).map((length) => [key, nonce, sealed.subarray(0, length)]),
      [withBitFlipped(key, 255), nonce, sealed],
      [key, withBitFlipped(nonce, 191), sealed],
    ];
    for (const forgery of forgeries) expectRefusal(() => secretbox.open(...forgery), 'AUTH_FAILED');
  });

  test.each([40, 40_000])(
    'leaves no plaintext in out, and the input as it was, after a forgery of %i bytes',
    (length) => {
      const forged = withBitFlipped(secretbox.seal(key, nonce, bytes(length)), 3);
      const [input, apart] = [forged.slice(), new Uint8Array(length)];
      for (const out of [apart, input, input.subarray(16)]) {
        expectRefusal(() => secretbox.open(key, nonce, input, { out }), 'AUTH_FAILED');
        expectBytes(input, forged);
      }
      expectBytes(apart, new Uint8Array(length));
    },
  );
});
