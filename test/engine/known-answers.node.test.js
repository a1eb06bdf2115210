import { createCipheriv, createDecipheriv, createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { FAMILIES } from '../../scripts/lib/exports.js';
import { KNOWN_ANSWERS, knownAnswersOf, LENGTH } from '../../scripts/lib/known-answers.js';
import { checksumOf, testPattern } from '../../src/engine/known-answers.js';
import { concat } from '../support/bytes.js';
import { oracle, oracleTest } from '../support/outside.js';

const [key, data, nothing] = [testPattern(32), testPattern(LENGTH), testPattern(0)];
const same = (bytes) => bytes;
const digest = (name, length) => createHash(name, { outputLength: length }).update(testPattern(length)).digest();
/** The request works in place, so the rest of its input stays. */
const digestOver = (name, input) => {
  const output = input.slice();
  output.set(createHash(name).update(input).digest());
  return output;
};
const checksumsFor = (name) =>
  KNOWN_ANSWERS.filter(({ algorithm }) => algorithm === name).map(({ checksum }) => checksum);

test('every family has a known answer', () => {
  expect(FAMILIES.filter((family) => knownAnswersOf(family).length === 0)).toEqual([]);
});

// No library offers the steps of ML-KEM or of a password hash alone, or a batch under a state of zeros. Their checksums are those of
// code that passes the published vectors, or agrees with an outside library.
for (const [algorithm, name, args, arrange = same] of [
  ['chacha', 'openssl.chacha20', [key, testPattern(12), data, 0]],
  ['poly1305', 'sodium.poly1305', [key, data]],
  ['chacha_poly1305', 'openssl.chacha20poly1305', [key, testPattern(12), data, nothing]],
  ['age_aead', 'openssl.chacha20poly1305', [key, testPattern(12), data, nothing]],
  ['aes_gcm', 'openssl.aesGcm', [key, testPattern(12), data, nothing]],
  ['snow_v_gcm', 'ipsec.snowVGcm', [key, testPattern(16), data, nothing]],
  ['aegis', 'pyaegis.aegis128l', [testPattern(16), testPattern(16), data, nothing]],
  ['aes_gcm_siv', 'pyca.aesGcmSiv', [key, testPattern(12), data, nothing]],
  ['aes_ccm', 'openssl.aesCcm', [key, testPattern(12), data, nothing]],
  ['snow_5g_aead', 'model.nca4', [key, testPattern(16), data, 8 * LENGTH, nothing, 0]],
  ['aes_5g_aead', 'model.nca5', [key, testPattern(16), data, 8 * LENGTH, nothing, 0]],
  ['aes_5g_cmac', 'pyca.aesCmac', [testPattern(16), concat(testPattern(8), testPattern(40))]],
  ['aegis', 'sodium.aegis256', [key, testPattern(32), data, nothing]],
  [
    'secretbox',
    'sodium.secretbox',
    [key, testPattern(24), data],
    (box) => concat(box.subarray(16), box.subarray(0, 16)),
  ],
  ['sosemanuk', 'cryptopp.sosemanuk', [key, testPattern(16), data, 0]],
  [
    'blake2b',
    'sodium.blake2b',
    [testPattern(400), 64, nothing, key.subarray(0, 16), key.subarray(16)],
    (digest) => concat(digest, testPattern(400).subarray(64)),
  ],
  ['x25519', 'openssl.x25519', [key, key]],
  ['secretstream', 'sodium.secretstreamPush', [key, testPattern(24), 1, 0, data], (message) => message.subarray(1)],
]) {
  oracleTest(name)(`the known answer of ${algorithm} is that of ${name}`, async () => {
    expect(checksumsFor(algorithm)).toContain(checksumOf(arrange((await oracle(name, [args]))[0])));
  });
}

test.each([
  ['aes_cbc', () => createDecipheriv('aes-256-cbc', key, testPattern(16)).setAutoPadding(false).update(data)],
  ['sponge', () => digest('shake128', 400)],
  ['ml_kem_sponge', () => digest('shake128', 400)],
  ['hmac_sha256', () => digestOver('sha256', data)],
  ['hmac_sha512', () => digestOver('sha512', data)],
])('the known answer of %s is that of OpenSSL', (algorithm, compute) => {
  expect(checksumsFor(algorithm)).toEqual([checksumOf(compute())]);
});

test("the known answers of aes_key_wrap are the first pass of wrapping and of unwrapping, with OpenSSL's AES", () => {
  function pass(create, order, numberBefore, numberAfter) {
    const semiblocks = Buffer.from(testPattern(32));
    const block = Buffer.from(testPattern(16));
    for (const i of order) {
      block[7] ^= numberBefore(i);
      block.set(semiblocks.subarray(8 * i, 8 * i + 8), 8);
      block.set(create('aes-256-ecb', key, null).setAutoPadding(false).update(block));
      block[7] ^= numberAfter(i);
      block.copy(semiblocks, 8 * i, 8);
    }
    return checksumOf(semiblocks);
  }
  expect(checksumsFor('aes_key_wrap')).toEqual([
    pass(
      createCipheriv,
      [0, 1, 2, 3],
      () => 0,
      (i) => i + 1,
    ),
    pass(
      createDecipheriv,
      [3, 2, 1, 0],
      (i) => i + 21,
      () => 0,
    ),
  ]);
});

test('the known answer of compare is that two different strings differ', () => {
  expect(checksumsFor('compare')).toEqual([checksumOf(nothing) + 1]);
});
