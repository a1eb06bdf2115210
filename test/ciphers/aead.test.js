import { describe, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { atOffset, range, seeded, withBitFlipped } from '../support/bytes.js';
import { AEADS, LENGTHS } from '../support/catalogue.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { answered, oracleTest } from '../support/outside.js';

describe.each(AEADS)('$name', ({ aead, oracle }) => {
  const makeCase = (random, length, aadLength) => ({
    key: random.bytes(random.pick(aead.keyLengths)),
    nonce: random.bytes(aead.nonceLength),
    data: random.bytes(length),
    aad: random.bytes(aadLength),
  });
  const cases = (seed, make) =>
    answered(
      oracle,
      () => make(seeded(seed)),
      ({ key, nonce, data, aad }) => [key, nonce, data, aad],
    );
  const everyLength = cases(1, (random) =>
    LENGTHS.map((length) => makeCase(random, length, random.below(2) * random.below(40))),
  );
  const everyAadLength = cases(2, (random) =>
    LENGTHS.filter((length) => length < 600 || length > 2190).map((length) =>
      makeCase(random, random.below(600), length),
    ),
  );
  const { key, nonce, aad } = makeCase(seeded(3), 0, 5);

  async function checkBothWays(cases) {
    const random = seeded(4);
    for (const { key, nonce, data, aad, expected } of await cases()) {
      const keyed = random.below(2) ? aead.withKey(key) : undefined;
      const call = (method, ...args) => (keyed ? keyed[method](nonce, ...args) : aead[method](key, nonce, ...args));
      const buffer = atOffset(expected, random.below(16));
      const outputs = [undefined, buffer, atOffset(expected, random.below(16))];
      expectBytes(call('open', buffer, { aad, out: random.pick(outputs) }), data, 'opened');
      buffer.set(data);
      expectBytes(
        call('seal', buffer.subarray(0, data.length), { aad, out: random.pick(outputs) }),
        expected,
        'sealed',
      );
    }
  }

  onEachBackend('messages', () => {
    oracleTest(oracle)(`agree with ${oracle} at every length, at any offset and in place`, () =>
      checkBothWays(everyLength),
    );

    oracleTest(oracle)(`agree with ${oracle} at every length of aad`, () => checkBothWays(everyAadLength));

    test('are refused with any bit of them, the key, the nonce or the aad flipped', () => {
      const parts = { key, nonce, aad, sealed: aead.seal(key, nonce, new Uint8Array(17), { aad }) };
      for (const [name, bytes] of Object.entries(parts)) {
        for (const bit of range(8 * bytes.length)) {
          const bad = { ...parts, [name]: withBitFlipped(bytes, bit) };
          expectRefusal(() => aead.open(bad.key, bad.nonce, bad.sealed, { aad: bad.aad }), 'AUTH_FAILED');
        }
      }
    });

    test('are refused when cut short, even below a tag', () => {
      const sealed = aead.seal(key, nonce, new Uint8Array(17));
      for (const length of range(sealed.length)) {
        expectRefusal(() => aead.open(key, nonce, sealed.subarray(0, length)), 'AUTH_FAILED');
      }
    });

    test.each([1, 448, 513, 2048, 2049, 16384, 16385, 50_000])(
      'leave no plaintext and lose no input when %i bytes fail to open',
      (length) => {
        const forged = withBitFlipped(aead.seal(key, nonce, new Uint8Array(length).fill(7), { aad }), 8 * length + 3);
        for (const open of [(...args) => aead.open(key, ...args), aead.withKey(key).open]) {
          const out = new Uint8Array(length);
          const input = atOffset(forged, 8);
          const overlapping = new Uint8Array(input.buffer);
          for (const target of [out, input, overlapping]) {
            expectRefusal(() => open(nonce, input, { aad, out: target }), 'AUTH_FAILED');
            expectBytes(input, forged, 'input');
          }
          expectBytes(out, new Uint8Array(length), 'out');
        }
      },
    );

    test.each([40, 50_000])('lose no input when %i bytes that are their own aad fail to open in place', (length) => {
      const forged = seeded(1).bytes(length);
      const input = forged.slice();
      expectRefusal(() => aead.open(key, nonce, input, { aad: input, out: input }), 'AUTH_FAILED');
      expectBytes(input, forged);
    });

    test('are right when out covers the aad', () => {
      for (const length of [40, 20_000]) {
        const [data, out] = [seeded(1).bytes(length), seeded(2).bytes(length + aead.tagLength)];
        const expected = aead.seal(key, nonce, data, { aad: out.slice() });
        expectBytes(aead.seal(key, nonce, data, { aad: out, out }), expected);
      }
    });

    test('are unaffected when the caller wipes the key after withKey', () => {
      const ownKey = key.slice();
      const keyed = aead.withKey(ownKey);
      ownKey.fill(0);
      expectBytes(keyed.seal(nonce, aad), aead.seal(key, nonce, aad));
    });

    test('are refused after destroy or dispose', () => {
      for (const method of ['destroy', Symbol.dispose]) {
        const keyed = aead.withKey(key);
        const sealed = keyed.seal(nonce, aad);
        keyed[method]();
        expectRefusal(() => keyed.seal(nonce, aad), 'DESTROYED');
        expectRefusal(() => keyed.open(nonce, sealed), 'DESTROYED');
      }
    });

    test('never lose aad that was given in the wrong place', () => {
      expectRefusal(() => aead.seal(key, nonce, aad, { additionalData: aad }), 'INVALID_ARGUMENT', /additionalData/);
      expectRefusal(() => aead.seal(key, nonce, aad, { aad: null }), 'INVALID_ARGUMENT', /aad/);
      expectRefusal(() => aead.seal(key, nonce, aad, { aad: 'text' }), 'INVALID_ARGUMENT', /TextEncoder/);
      expectRefusal(() => aead.withKey(key, { aad }), 'INVALID_ARGUMENT', /aad/);
    });
  });
});
