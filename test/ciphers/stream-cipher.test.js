import { describe, expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { atOffset, concat, range, seeded } from '../support/bytes.js';
import { LENGTHS, STREAM_CIPHERS } from '../support/catalogue.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { answered, oracleTest } from '../support/outside.js';

describe.each(STREAM_CIPHERS)('$name', ({ cipher, oracle, toArguments, fitNonce = (nonce) => nonce, log2Bytes }) => {
  const makeCase = (random, length, block = 0n) => ({
    key: random.bytes(random.pick(cipher.keyLengths)),
    nonce: fitNonce(random.bytes(cipher.nonceLength)),
    data: random.bytes(length),
    block,
  });
  const cases = (seed, make) => answered(oracle, () => make(seeded(seed)), toArguments);
  const everyLength = cases(1, (random) => LENGTHS.map((length) => makeCase(random, length)));
  const longOnes = cases(2, (random) => range(12).map(() => makeCase(random, random.below(40_000))));
  const farOnes = cases(3, (random) => range(12).map(() => makeCase(random, 3000, BigInt(random.below(2 ** 31)))));
  const nearCarry = cases(4, (random) =>
    range(36).map((i) => makeCase(random, 64 * (log2Bytes === 38 ? i + 1 : 50), 2n ** 32n - BigInt(i + 1))),
  );
  const { key, nonce } = makeCase(seeded(5), 0);

  onEachBackend('keystream', () => {
    oracleTest(oracle)(`agrees with ${oracle} at every length, at any offset and in place`, async () => {
      const random = seeded(6);
      for (const { key, nonce, data, expected } of await everyLength()) {
        const input = atOffset(data, random.below(16));
        const out = random.pick([undefined, input, atOffset(data, random.below(16))]);
        expectBytes(cipher.xor(key, nonce, input, { out }), expected);
      }
    });

    oracleTest(oracle)('gives the one-shot result for any split', async () => {
      const random = seeded(7);
      for (const { key, nonce, data, expected } of await longOnes()) {
        const keystream = cipher.create(key, nonce);
        const pieces = random.split(data.slice(), random.pick([200, 3000, 40_000]));
        expectBytes(
          concat(pieces.map((piece) => keystream.update(piece, random.pick([{}, { out: piece }])))),
          expected,
        );
      }
    });

    test('keeps two keystreams apart', () => {
      const otherKey = key.map((byte) => ~byte);
      const [first, second] = [cipher.create(key, nonce), cipher.create(otherKey, nonce)];
      const turns = range(9).map(() => [first.update(new Uint8Array(37)), second.update(new Uint8Array(37))]);
      expectBytes(concat(turns.map(([piece]) => piece)), cipher.xor(key, nonce, new Uint8Array(333)));
      expectBytes(concat(turns.map(([, piece]) => piece)), cipher.xor(otherKey, nonce, new Uint8Array(333)));
    });

    test('is unaffected when the caller wipes the key and nonce', () => {
      const [ownKey, ownNonce] = [key.slice(), nonce.slice()];
      const keystream = cipher.create(ownKey, ownNonce);
      ownKey.fill(0);
      ownNonce.fill(0);
      expectBytes(keystream.update(new Uint8Array(99)), cipher.xor(key, nonce, new Uint8Array(99)));
    });

    test('loses no keystream to a refused update', () => {
      const keystream = cipher.create(key, nonce);
      expectRefusal(() => keystream.update(new Uint8Array(9), { out: new Uint8Array(8) }), 'INVALID_ARGUMENT');
      expectBytes(keystream.update(new Uint8Array(9)), cipher.xor(key, nonce, new Uint8Array(9)));
    });

    test('refuses use after destroy or dispose', () => {
      for (const method of ['destroy', Symbol.dispose]) {
        const keystream = cipher.create(key, nonce);
        keystream[method]();
        keystream.destroy();
        expectRefusal(() => keystream.update(new Uint8Array(0)), 'DESTROYED');
        if (log2Bytes) expectRefusal(() => keystream.seek(0), 'DESTROYED');
      }
    });

    test('never ignores a position that it cannot honour', () => {
      const data = new Uint8Array(1);
      expectRefusal(() => cipher.create(key, nonce, { position: 64 }), 'INVALID_ARGUMENT', /position/);
      expectRefusal(() => cipher.create(key, nonce).update(data, { position: 64 }), 'INVALID_ARGUMENT', /position/);
      expectRefusal(() => cipher.xor(key, nonce, data, { counter: 1 }), 'INVALID_ARGUMENT', /counter/);
      expectRefusal(() => cipher.xor(key, nonce, data, { aad: data }), 'INVALID_ARGUMENT', /aad/);
      if (!log2Bytes) expectRefusal(() => cipher.xor(key, nonce, data, { position: 0 }), 'INVALID_ARGUMENT');
      expect('seek' in cipher.create(key, nonce)).toBe(Boolean(log2Bytes));
    });
  });

  if (!log2Bytes) return;

  onEachBackend('seeking', () => {
    oracleTest(oracle)('starts at any byte, forwards or back', async () => {
      const random = seeded(8);
      for (const { key, nonce, data, block, expected } of await farOnes()) {
        const keystream = cipher.create(key, nonce);
        for (const skip of [0, 1, 63, 64, ...range(4).map(() => random.below(data.length))]) {
          const position = random.pick([Number, BigInt])(64n * block + BigInt(skip));
          expectBytes(cipher.xor(key, nonce, data.subarray(skip), { position }), expected.subarray(skip));
          keystream.seek(position);
          expectBytes(keystream.update(data.subarray(skip)), expected.subarray(skip));
        }
      }
    });

    oracleTest(oracle)('is right with block 2^32 - 1 in any lane', async () => {
      for (const { key, nonce, data, block, expected } of await nearCarry()) {
        expectBytes(cipher.xor(key, nonce, data, { position: 64n * block }), expected);
      }
    });

    test('gives its last byte, and refuses one more before writing anything', () => {
      const end = 2n ** BigInt(log2Bytes);
      const last = cipher.xor(key, nonce, new Uint8Array(100), { position: end - 100n });
      const out = new Uint8Array(101);
      expectRefusal(() => cipher.xor(key, nonce, out, { position: end - 100n, out }), 'LIMIT_EXCEEDED');

      const keystream = cipher.create(key, nonce);
      keystream.seek(end - 100n);
      expectRefusal(() => keystream.seek(end + 1n), 'LIMIT_EXCEEDED');
      expectRefusal(() => keystream.update(out, { out }), 'LIMIT_EXCEEDED');
      expectBytes(out, new Uint8Array(101));
      expectBytes(concat(keystream.update(new Uint8Array(99)), keystream.update(new Uint8Array(1))), last);
      expectRefusal(() => keystream.update(new Uint8Array(1)), 'LIMIT_EXCEEDED');
      expect(keystream.update(new Uint8Array(0))).toHaveLength(0);
    });

    test.each([-1, -1n, 0.5, Number.NaN, Number.POSITIVE_INFINITY, 2 ** 53, '64', null])(
      'refuses position %s',
      (position) => {
        expectRefusal(() => cipher.xor(key, nonce, new Uint8Array(1), { position }), 'INVALID_ARGUMENT', /position/);
        expectRefusal(() => cipher.create(key, nonce).seek(position), 'INVALID_ARGUMENT', /position/);
      },
    );
  });
});
