import { blake2b } from 'snowmelt/blake2';
import { hkdf, hmac } from 'snowmelt/kdf';
import { sha256, sha512 } from 'snowmelt/sha2';
import { sha3_256 } from 'snowmelt/sha3';
import { describe, expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { detach, hex, range, seeded, toHex, utf8 } from '../support/bytes.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { answered, oracle, vectorJson, vectorTest } from '../support/outside.js';

const HASHES = Object.entries({ sha256, sha512 }).map(([name, hash]) => {
  const longest = (255 * name.slice(3)) / 8;
  const macCases = (random = seeded(1)) =>
    [...range(300).slice(1), 40_000].map((length) => ({
      key: random.bytes(length),
      data: random.bytes(random.below(300)),
    }));
  const keyCases = (random = seeded(2)) =>
    [...range(140).slice(1), longest].map((length) => {
      const [secret, salt, info] = range(3).map(() => random.bytes(random.below(200)));
      return { secret, salt, info, length };
    });
  return {
    name,
    hash,
    longest,
    macs: answered('openssl.hmac', macCases, ({ key, data }) => [utf8(name), key, data]),
    keys: answered('openssl.hkdf', keyCases, ({ secret, salt, info, length }) => [
      utf8(name),
      secret,
      salt,
      info,
      length,
    ]),
  };
});
const key = seeded(3).bytes(32);

onEachBackend('keys from keys', () => {
  describe.each(HASHES)('with $name', ({ name, hash, longest, macs, keys }) => {
    vectorTest('HMAC passes RFC 4231', async () => {
      const cases = await vectorJson('hmac/rfc4231.json');
      expect(cases).toHaveLength(7);
      for (const entry of cases)
        expect(toHex(hmac(hash, hex(entry.key), hex(entry.data))).slice(0, entry[name].length)).toBe(entry[name]);
    });

    test('HMAC agrees with OpenSSL on every length of key', async () => {
      for (const { key, data, expected } of await macs()) expectBytes(hmac(hash, key, data), expected);
    });

    test('HKDF agrees with OpenSSL, whole and in halves', async () => {
      for (const { secret, salt, info, length, expected } of await keys()) {
        expectBytes(hkdf(hash, secret, length, { salt, info }), expected);
        expectBytes(hkdf.expand(hash, hkdf.extract(hash, secret, { salt }), length, { info }), expected);
      }
    });

    test('HKDF refuses a length that it cannot give', () => {
      for (const derive of [hkdf, hkdf.expand]) {
        for (const length of [longest + 1, -1, 1.5, '32', undefined])
          expectRefusal(() => derive(hash, key, length), 'INVALID_ARGUMENT', /^length/);
      }
    });
  });

  vectorTest('HKDF passes RFC 5869', async () => {
    const cases = (await vectorJson('hkdf/rfc5869.json')).filter(({ hash }) => hash === 'SHA-256');
    expect(cases).toHaveLength(3);
    for (const { ikm, salt, info, length, prk, okm } of cases) {
      const options = salt === null ? {} : { salt: hex(salt) };
      expect(toHex(hkdf.extract(sha256, hex(ikm), options))).toBe(prk);
      expect(toHex(hkdf(sha256, hex(ikm), length, { ...options, info: hex(info) }))).toBe(okm);
    }
  });

  test('are not made from nothing, which anyone could do', async () => {
    const [empty, zero] = [new Uint8Array(0), new Uint8Array(1)];
    for (const act of [
      () => hmac(sha256, empty, key),
      () => hkdf.expand(sha256, empty.buffer, 32),
      ...[undefined, empty, ''].flatMap((salt) => [
        () => hkdf(sha256, empty, 32, { salt, info: 'a purpose' }),
        () => hkdf.extract(sha256, empty, { salt }),
      ]),
      () => blake2b.hash(key, 32, { key: empty }),
      () => blake2b.create(32, { key: empty }),
    ])
      expectRefusal(act, 'INVALID_ARGUMENT', /^(key|secret) must be at least one byte/);

    // Noise has its key in the salt. The changelog gives one zero byte in place of an empty key or salt.
    const name = utf8('sha256');
    const [noise, unsalted] = await oracle(
      'openssl.hkdf',
      [key, empty].map((salt) => [name, empty, salt, empty, 32]),
    );
    expect([key, zero].map((salt) => hkdf(sha256, empty, 32, { salt }))).toEqual([noise, unsalted]);
    expect([hmac(sha256, zero, key)]).toEqual(await oracle('openssl.hmac', [[name, empty, key]]));
  });

  test('take text as UTF-8, and a buffer as a key', () => {
    const [salt, info] = ['sa\u0301l', 'cl\u00e9 🔑'];
    expectBytes(
      hkdf(sha256, key.buffer, 40, { salt, info }),
      hkdf(sha256, key, 40, { salt: utf8(salt), info: utf8(info) }),
    );
    expectBytes(hmac(sha256, key.buffer, key), hmac(sha256, key, key));
    expectRefusal(() => hkdf(sha256, key, 32, { info: '\ud800' }), 'INVALID_ARGUMENT', /^info/);
  });

  test.each(
    Object.entries({
      hmac: (hash, secret, options) => hmac(hash, secret, key, options),
      hkdf: (hash, secret, options) => hkdf(hash, secret, 32, options),
      'hkdf.extract': hkdf.extract,
      'hkdf.expand': (hash, secret, options) => hkdf.expand(hash, secret, 32, options),
    }),
  )('%s refuses another hash, a key that is not bytes, and options of another call', (name, derive) => {
    for (const hash of [sha3_256, blake2b, { ...sha256 }, 'sha256', undefined])
      expectRefusal(() => derive(hash, key), 'INVALID_ARGUMENT', /snowmelt\/sha2/);
    for (const bad of ['hunter2', [1, 2], new Uint16Array(16), undefined, detach(key.slice())])
      expectRefusal(() => derive(sha256, bad), 'INVALID_ARGUMENT', /^(key|secret) (?!.*hunter2)/);
    const option = { 'hkdf.extract': 'info', hkdf: 'context' }[name] ?? 'salt';
    expectRefusal(() => derive(sha256, key, { [option]: key }), 'INVALID_ARGUMENT', new RegExp(option));
  });
});
