import { describe, expect, test } from 'vitest';
import { currentBackend } from '../../src/engine/backends.js';
import { sha2 } from '../../src/engine/operations/sha2.js';
import { hkdf, hkdfExpand, hmac, pbkdf2Once } from '../../src/hashes/hmac.js';
import { SHA256 } from '../../src/hashes/sha256.js';
import { SHA512 } from '../../src/hashes/sha512.js';
import { onEachBackend } from '../support/backends.js';
import { hex, range, seeded, toHex, utf8 } from '../support/bytes.js';
import { expectBytes } from '../support/expect.js';
import { answered, vectorJson, vectorTest, vectorText } from '../support/outside.js';
import { rspCases } from '../support/rsp.js';

const randomCases = (random = seeded(1)) =>
  [...range(300), 40_000].map((length) => ({
    key: random.bytes(random.below(200)),
    data: random.bytes(length),
    length: 1 + random.below(200),
  }));

const HASHES = Object.entries({ sha256: SHA256, sha512: SHA512 }).map(([name, hash]) => ({
  name,
  hash,
  macs: answered('openssl.hmac', randomCases, ({ key, data }) => [utf8(name), key, data]),
}));
const expansions = answered('openssl.hkdfExpand', randomCases, ({ key, data, length }) => [key, data, length]);

onEachBackend('SHA-2', () => {
  describe.each(HASHES)('$name', ({ name, hash, macs }) => {
    const digest = (...parts) => sha2(currentBackend(), hash, parts);

    vectorTest("passes NIST's short and long messages, and the first Monte Carlo chains", async () => {
      const stem = `sha2/${name.toUpperCase()}`;
      const cases = [...(await rspCases(`${stem}ShortMsg.rsp`)), ...(await rspCases(`${stem}LongMsg.trimmed.rsp`))];
      expect(cases.length).toBeGreaterThan(70);
      for (const { Len, Msg, MD } of cases) expect(toHex(digest(hex(Msg).subarray(0, Len / 8)))).toBe(MD);

      const [seed, ...checkpoints] = (await vectorText(`${stem}Monte.rsp`)).match(/\b\w{64,}/g);
      expect(checkpoints).toHaveLength(100);
      // Each checkpoint seeds the next chain, so a backend can be slow and still check both ends.
      for (const i of [0, 99]) {
        let last = Array(3).fill(hex(checkpoints[i - 1] ?? seed));
        for (let step = 0; step < 1000; step++) last = [last[1], last[2], digest(...last)];
        expect(toHex(last[2])).toBe(checkpoints[i]);
      }
    });

    vectorTest('passes the HMAC cases of RFC 4231', async () => {
      const cases = await vectorJson('hmac/rfc4231.json');
      expect(cases).toHaveLength(7);
      for (const entry of cases) {
        expect(
          toHex(hmac(currentBackend(), hash, hex(entry.key), [hex(entry.data)])).slice(0, entry[name].length),
        ).toBe(entry[name]);
      }
    });

    test("agrees with OpenSSL's HMAC on every length, however the message is split", async () => {
      const random = seeded(2);
      for (const { key, data, expected } of await macs())
        expectBytes(hmac(currentBackend(), hash, key, random.split(data)), expected);
    });
  });

  test('HKDF-Expand agrees with OpenSSL', async () => {
    for (const { key, data, length, expected } of await expansions()) {
      expectBytes(hkdfExpand(currentBackend(), SHA512, key, [data], length), expected);
    }
  });

  vectorTest('HKDF and one-iteration PBKDF2 pass their RFCs', async () => {
    const cases = (await vectorJson('hkdf/rfc5869.json')).filter(({ hash }) => hash === 'SHA-256');
    expect(cases).toHaveLength(3);
    for (const { ikm, salt, info, length, okm } of cases) {
      expect(toHex(hkdf(currentBackend(), SHA256, hex(ikm), hex(salt ?? ''), hex(info), length))).toBe(okm);
    }
    const [{ password, salt, output }] = (await vectorJson('scrypt/rfc7914.json')).pbkdf2Sha256;
    expect(toHex(pbkdf2Once(currentBackend(), SHA256, hex(password), hex(salt), 64))).toBe(output);
  });
});
