import { aesCbc, aesCtr, aesGcm, aesGcmWith } from 'snowmelt/aes';
import { expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { atOffset, concat, hex, range, seeded } from '../support/bytes.js';
import { LENGTHS } from '../support/catalogue.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { answered, once, vectorJson, vectorTest } from '../support/outside.js';
import { rspCases } from '../support/rsp.js';

const UNPADDED = { padding: 'none' };
const ZERO_IV = new Uint8Array(16);

const cavp = (names, folder, ending) =>
  once(async () =>
    (
      await Promise.all(
        names.flatMap((name) => [128, 192, 256].map((bits) => rspCases(`${folder}/${name}${bits}${ending}`))),
      )
    ).flat(),
  );
const cbcVectors = cavp(['CBCGFSbox', 'CBCKeySbox', 'CBCMMT'], 'aes/cavp', '.rsp');
const ecbVectors = cavp(['ECBGFSbox', 'ECBKeySbox', 'ECBMMT', 'ECBVarKey', 'ECBVarTxt'], 'aes/cavp', '.rsp');
const gcmVectors = cavp(['gcmEncryptExtIV', 'gcmDecrypt'], 'aes-gcm', '.trimmed.rsp');

function checkCbc(key, iv, plaintext, ciphertext) {
  expectBytes(aesCbc.encrypt(key, iv, plaintext, UNPADDED), ciphertext);
  expectBytes(aesCbc.decrypt(key, iv, ciphertext, UNPADDED), plaintext);
}

const cbcCases = answered(
  'openssl.aesCbc',
  (random = seeded(1)) =>
    LENGTHS.filter((length) => length < 1100 || length > 2190).map((length) => ({
      key: random.bytes(random.pick([16, 24, 32])),
      iv: random.bytes(16),
      data: random.bytes(length),
    })),
  ({ key, iv, data }) => [key, iv, data],
);

/** The counter carries out of its last 4, 8, 12 or 16 bytes, at each place in two of the widest batches. */
const carryCases = answered(
  'openssl.aesCtr',
  (random = seeded(2)) =>
    [4, 8, 12, 16].flatMap((width) =>
      range(70).map((before) => ({
        key: random.bytes(16),
        nonce: random
          .bytes(16)
          .fill(255, 16 - width)
          .with(15, 255 - before),
        data: random.bytes(1700 + before),
      })),
    ),
  ({ key, nonce, data }) => [key, nonce, data, 0],
);

const farCases = answered(
  'openssl.aesCtr',
  (random = seeded(3)) =>
    [2n ** 62n - 1n, 2n ** 63n + 5n, 2n ** 64n - 9n].map((block) => ({
      key: random.bytes(32),
      nonce: random.bytes(16).fill(255, 8, 15),
      data: random.bytes(500),
      block,
    })),
  ({ key, nonce, data, block }) => [key, nonce, data, block],
);

onEachBackend('AES', () => {
  test("encrypts FIPS 197's examples in appendix C", () => {
    const ciphertexts = {
      16: '69c4e0d86a7b0430d8cdb78070b4c55a',
      24: 'dda97ca4864cdfe06eaf70a0ec0d7191',
      32: '8ea2b7ca516745bfeafc49904b496089',
    };
    for (const [length, ciphertext] of Object.entries(ciphertexts)) {
      checkCbc(Uint8Array.from(range(length)), ZERO_IV, hex('00112233445566778899aabbccddeeff'), hex(ciphertext));
    }
  });

  vectorTest("passes NIST's CBC vectors", async () => {
    expect(await cbcVectors()).toHaveLength(218);
    for (const { KEY, IV, PLAINTEXT, CIPHERTEXT } of await cbcVectors())
      checkCbc(...[KEY, IV, PLAINTEXT, CIPHERTEXT].map(hex));
  });

  vectorTest("passes NIST's ECB vectors, a block at a time through CBC and CTR", async () => {
    expect(await ecbVectors()).toHaveLength(2138);
    for (const { KEY, PLAINTEXT, CIPHERTEXT } of await ecbVectors()) {
      for (let at = 0; at < PLAINTEXT.length; at += 32) {
        const [plaintext, ciphertext] = [PLAINTEXT, CIPHERTEXT].map((text) => hex(text.slice(at, at + 32)));
        checkCbc(hex(KEY), ZERO_IV, plaintext, ciphertext);
        expectBytes(aesCtr.xor(hex(KEY), plaintext, ZERO_IV), ciphertext);
      }
    }
  });

  vectorTest('passes the CBC and CTR examples of SP 800-38A', async () => {
    const examples = (await vectorJson('aes/sp800-38a.json')).filter(({ mode }) => mode === 'CBC' || mode === 'CTR');
    expect(examples).toHaveLength(6);
    for (const { mode, key, iv, plaintext, ciphertext } of examples) {
      if (mode === 'CBC') checkCbc(...[key, iv, plaintext, ciphertext].map(hex));
      else expectBytes(aesCtr.xor(hex(key), hex(iv), hex(plaintext)), hex(ciphertext));
    }
  });

  vectorTest(
    "passes NIST's GCM vectors, with nonces of 1, 12 and 128 bytes; a short tag is compared as a prefix",
    async () => {
      const cases = (await gcmVectors()).filter(({ Taglen, FAIL }) => Taglen >= 96 || !FAIL);
      expect([cases.length, cases.filter(({ FAIL }) => FAIL).length]).toEqual([4273, 1125]);
      for (const { Key, IV, PT, AAD, CT, Tag, FAIL } of cases) {
        const [key, nonce, sealed, options] = [hex(Key), hex(IV), hex(CT + Tag), { aad: hex(AAD) }];
        const tagLength = Math.max(12, Tag.length / 2);
        const gcm =
          nonce.length === 12 && tagLength === 16 ? aesGcm : aesGcmWith({ nonceLength: nonce.length, tagLength });
        if (FAIL) {
          expectRefusal(() => gcm.open(key, nonce, sealed, options), 'AUTH_FAILED');
          continue;
        }
        expectBytes(gcm.seal(key, nonce, hex(PT), options).subarray(0, sealed.length), sealed);
        if (Tag.length >= 24) expectBytes(gcm.open(key, nonce, sealed, options), hex(PT));
      }
    },
  );

  test('carries its counter through all 128 bits, in any lane, as OpenSSL does', async () => {
    for (const { key, nonce, data, block = 0n, expected } of [...(await carryCases()), ...(await farCases())]) {
      expectBytes(aesCtr.xor(key, nonce, data, { position: 64n * block }), expected);
    }
  });

  test('agrees with OpenSSL on CBC at every length, at any offset and in place', async () => {
    const random = seeded(4);
    for (const { key, iv, data, expected } of await cbcCases()) {
      const buffer = atOffset(expected, random.below(16));
      expectBytes(aesCbc.decrypt(key, iv, buffer, { out: random.pick([undefined, buffer]) }), data);
      buffer.set(data);
      expectBytes(
        aesCbc.encrypt(key, iv, buffer.subarray(0, data.length), { out: random.pick([undefined, buffer]) }),
        expected,
      );
    }
  });

  test('accepts exactly the PKCS #7 paddings, and writes nothing for the rest', () => {
    const key = seeded(5).bytes(16);
    const endings = range(256).map((claimed) => [
      new Uint8Array(16).fill(claimed),
      claimed >= 1 && claimed <= 16 && claimed,
    ]);
    for (const claimed of range(16).map((i) => i + 1)) {
      for (const at of range(15))
        endings.push([
          new Uint8Array(16).fill(claimed).with(at, claimed ^ (1 << (at % 8))),
          at < 16 - claimed && claimed,
        ]);
    }
    for (const [last, padding] of endings) {
      const padded = concat(new Uint8Array(16).fill(17), last);
      const ciphertext = aesCbc.encrypt(key, ZERO_IV, padded, UNPADDED);
      const inPlace = ciphertext.slice();
      const decrypt = () => aesCbc.decrypt(key, ZERO_IV, inPlace, { out: inPlace });
      if (padding) {
        expectBytes(decrypt(), padded.subarray(0, -padding));
      } else {
        expectRefusal(decrypt, 'BAD_PADDING');
        expectBytes(inPlace, ciphertext);
      }
    }
  });

  test('refuses partial blocks where it cannot pad, and unknown paddings', () => {
    const key = new Uint8Array(16);
    for (const length of [0, 15, 17])
      expectRefusal(() => aesCbc.decrypt(key, ZERO_IV, new Uint8Array(length)), 'INVALID_ARGUMENT', /whole blocks/);
    for (const call of [aesCbc.encrypt, aesCbc.decrypt]) {
      expectRefusal(() => call(key, ZERO_IV, new Uint8Array(17), UNPADDED), 'INVALID_ARGUMENT', /whole blocks/);
      expect(call(key, ZERO_IV, new Uint8Array(0), UNPADDED)).toHaveLength(0);
      for (const padding of ['PKCS7', 'zero', false, null])
        expectRefusal(() => call(key, ZERO_IV, key, { padding }), 'INVALID_ARGUMENT', /padding/);
    }
  });
});
