import { aesKeyWrap, aesKeyWrapPadded } from 'snowmelt/aes';
import { describe, expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { concat, detach, hex, range, seeded, withBitFlipped } from '../support/bytes.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { answered, oracle, oracleTest, vectorJson, vectorTest } from '../support/outside.js';

const wrappingKey = seeded(1).bytes(32);
const ONE_ERROR = /^The key cannot be unwrapped: the data is damaged, .* other form of key wrap\.$/;

/** From 43 semiblocks on, a turn's number has two bytes. The longest key goes through the window in two pieces. */
describe.each([
  {
    name: 'aesKeyWrap',
    files: { rfc3394: [6, 0], 'cavp-kw': [45, 15] },
    lengths: [16, 24, 32, 40, 64, 344],
    long: 16_392,
  },
  {
    name: 'aesKeyWrapPadded',
    files: { rfc5649: [2, 0], 'cavp-kwp': [45, 15] },
    lengths: [...range(34).slice(1), 345],
    long: 2051,
  },
])('$name', ({ name, files, lengths, long }) => {
  const [{ wrap, unwrap }, other] =
    name === 'aesKeyWrap' ? [aesKeyWrap, aesKeyWrapPadded] : [aesKeyWrapPadded, aesKeyWrap];
  const casesFrom = (library, sizes) =>
    answered(
      `${library}.${name}`,
      (random = seeded(sizes.length)) =>
        sizes.map((size) => ({ kek: random.bytes(random.pick([16, 24, 32])), key: random.bytes(size) })),
      ({ kek, key }) => [kek, key],
    );
  const outside = { openssl: casesFrom('openssl', [...lengths, long]), noble: casesFrom('noble', [...lengths, 1000]) };

  onEachBackend('keys', () => {
    vectorTest.each(Object.entries(files))('pass the vectors of %s', async (file, counts) => {
      const { cases } = await vectorJson(`aes-kw/${file}.json`);
      expect([cases.length, cases.filter(({ valid }) => !valid).length]).toEqual(counts);
      for (const { key, plaintext, wrapped, valid } of cases) {
        if (!valid) {
          expectRefusal(() => unwrap(hex(key), hex(wrapped)), 'AUTH_FAILED', ONE_ERROR);
          continue;
        }
        expectBytes(wrap(hex(key), hex(plaintext)), hex(wrapped));
        expectBytes(unwrap(hex(key), hex(wrapped)), hex(plaintext));
      }
    });

    for (const [library, cases] of Object.entries(outside)) {
      oracleTest(`${library}.`)(`agree with ${library}, short and long`, async () => {
        for (const { kek, key, expected } of await cases()) {
          expectBytes(wrap(kek, key), expected);
          const unwrapped = unwrap(kek, expected);
          expectBytes(unwrapped, key);
          expect(unwrapped.buffer.byteLength).toBe(key.length);
        }
      });
    }

    test('give one error for a flipped bit, any other length, and the other form', () => {
      const key = seeded(2).bytes(16);
      const wrapped = wrap(wrappingKey, key);
      const longer = concat(wrapped, new Uint8Array(9));
      for (const bad of [
        ...range(wrapped.length).map((at) => withBitFlipped(wrapped, 8 * at + (at % 8))),
        ...range(longer.length + 1).flatMap((length) =>
          length === wrapped.length ? [] : [longer.subarray(0, length)],
        ),
        other.wrap(wrappingKey, key),
      ]) {
        const before = bad.slice();
        expectRefusal(() => unwrap(wrappingKey, bad), 'AUTH_FAILED', ONE_ERROR);
        expectBytes(bad, before);
      }
    });
  });

  test('wraps a buffer or a Uint8Array, and nothing that might be misread or empty', () => {
    const key = seeded(3).bytes(16);
    expectBytes(wrap(wrappingKey.buffer, key.buffer), wrap(wrappingKey, key));
    for (const bad of ['text', [...key], new Uint16Array(16), undefined, new Uint8Array(0), detach(key.slice())])
      expectRefusal(() => wrap(wrappingKey, bad), 'INVALID_ARGUMENT', /^key must be/);
    expectRefusal(() => wrap(key.subarray(1), key), 'INVALID_ARGUMENT', /^wrappingKey must be/);
    expectRefusal(() => wrap(wrappingKey, key, { aad: key }), 'INVALID_ARGUMENT', /aad/);
  });
});

test('aesKeyWrap refuses a key that would need padding, and names the form that pads', () => {
  for (const length of [1, 8, 15, 17, 20])
    expectRefusal(() => aesKeyWrap.wrap(wrappingKey, new Uint8Array(length)), 'INVALID_ARGUMENT', /aesKeyWrapPadded/);
});

/** OpenSSL wraps any semiblocks under any check value, so the rules of RFC 5649, section 3, can each be broken alone. */
async function wrappedFrom(check, data) {
  const [name, args] =
    data.length === 8 ? ['openssl.aesBlock', [concat(check, data)]] : ['openssl.aesKeyWrapFrom', [data, check]];
  return (await oracle(name, [[wrappingKey, ...args]]))[0];
}

onEachBackend('the check value', () => {
  test('of aesKeyWrap counts in every byte', async () => {
    for (const at of range(8)) {
      const wrapped = await wrappedFrom(withBitFlipped(hex('a6'.repeat(8)), 8 * at), new Uint8Array(16));
      expectRefusal(() => aesKeyWrap.unwrap(wrappingKey, wrapped), 'AUTH_FAILED', ONE_ERROR);
    }
  });

  describe.each([8, 24])('of aesKeyWrapPadded, for %i bytes,', (size) => {
    const checkFor = (length) => hex(`a65959a6${length.toString(16).padStart(8, '0')}`);
    async function expectRefused(check, data) {
      const wrapped = await wrappedFrom(check, data);
      expectRefusal(() => aesKeyWrapPadded.unwrap(wrappingKey, wrapped), 'AUTH_FAILED', ONE_ERROR);
    }

    test('must have the prefix, and a length inside the last semiblock', async () => {
      const zeros = new Uint8Array(size);
      for (const at of range(4)) await expectRefused(withBitFlipped(checkFor(size), 8 * at + 7), zeros);
      for (const length of [0, size - 8, size + 1, size + 8, size + 256, size + 2 ** 31, 2 ** 32 - 1])
        await expectRefused(checkFor(length), zeros);
    });

    test('must be followed by zeros in all the padding', async () => {
      for (const length of range(8).map((padding) => size - padding)) {
        const data = new Uint8Array(size).fill(255, 0, length);
        const good = await wrappedFrom(checkFor(length), data);
        expectBytes(aesKeyWrapPadded.unwrap(wrappingKey, good), data.subarray(0, length));
        for (let at = length; at < size; at++)
          await expectRefused(checkFor(length), withBitFlipped(data, 8 * at + (at % 8)));
      }
    });
  });
});
