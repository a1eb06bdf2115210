import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { browserBundle } from '../../scripts/lib/bundle-size.js';
import { FAMILIES } from '../../scripts/lib/exports.js';
import { wasmToText } from '../../src/engine/wasm-text.js';

/** A minifier may choose other quotes, and so other escapes. */
const unescaped = (text) => text.replaceAll('\\', '');
const familiesIn = (code) =>
  FAMILIES.filter((family) => unescaped(code).includes(unescaped(wasmToText(readFileSync(`wasm/${family}.wasm`)))));

const AGE_STREAMS = "export { DecryptStream, EncryptStream, generateIdentity } from 'snowmelt/age'";
const AGE_FAMILIES = ['x25519', 'ml_kem', 'scrypt', 'sha256', 'sha512', 'compare', 'age'];

test.each([
  ["export { chacha20Poly1305 } from 'snowmelt/chacha'", 13_000],
  ["export { aesGcm } from 'snowmelt/aes'", 16_500],
  [AGE_STREAMS, 50_000],
  ["export * from 'snowmelt/age'", 70_000],
])('%s is under %i bytes, minified and gzipped', async (statement, limit) => {
  expect((await browserBundle(statement)).gzipBytes).toBeLessThan(limit);
});

test.each([
  ["export * from 'snowmelt/chacha'", ['chacha', 'chacha_poly1305']],
  ["export { chacha20Poly1305 } from 'snowmelt/chacha'", ['chacha_poly1305']],
  ["export { aesCbc, aesCtr, aesGcm, aesGcmWith } from 'snowmelt/aes'", ['aes']],
  ["export { aesGcmSiv } from 'snowmelt/aes'", ['aes_gcm_siv']],
  ["export { aesCcmWith, aesCmac, aesSiv } from 'snowmelt/aes'", ['aes_cbc_mac']],
  ["export { aesKeyWrap, aesKeyWrapPadded } from 'snowmelt/aes'", ['aes_key_wrap']],
  ["export * from 'snowmelt/aegis'", ['aegis']],
  ["export * from 'snowmelt/snow-v'", ['snow_v']],
  ["export { nca4, nea4, nia4, snow5g } from 'snowmelt/5g'", ['snow_5g']],
  ["export { nca5, nea2, nea5, nia2, nia5 } from 'snowmelt/5g'", ['aes_5g']],
  ...['sosemanuk', 'salsa', 'sha3'].map((name) => [`export * from 'snowmelt/${name}'`, [name]]),
  ["export * from 'snowmelt/x25519'", ['x25519', 'sha512']],
  ["export * from 'snowmelt/x-wing'", ['x25519', 'ml_kem']],
  ["export { hashPassword, needsRehash, verifyPassword } from 'snowmelt/kdf'", ['argon2', 'blake2b', 'compare']],
  ["export * from 'snowmelt'", ['sha512', 'compare']],
  ["export * from 'snowmelt/secretstream'", ['secretstream']],
  [AGE_STREAMS, AGE_FAMILIES],
  ["export * from 'snowmelt/age'", ['aes', ...AGE_FAMILIES]],
  ["export { sha256 } from 'snowmelt/sha2'; export { hkdf, hmac } from 'snowmelt/kdf'", ['sha256']],
  ["export * from 'snowmelt/blake2'", ['blake2b']],
  ["export { argon2id } from 'snowmelt/kdf'", ['argon2', 'blake2b']],
  ["export { scrypt } from 'snowmelt/kdf'", ['scrypt', 'sha256']],
  ["export { box } from 'snowmelt/box'", ['salsa', 'x25519']],
  ["export { withRandomNonce } from 'snowmelt'", []],
  ["export { randomBytes } from 'snowmelt'", []],
])('%s bundles only the wasm of %j, and nothing of Node', async (statement, families) => {
  const { code } = await browserBundle(statement);
  expect(familiesIn(code)).toEqual(families);
  expect(code).not.toMatch(/node:|process\.|Buffer\.from/);
});

test('only a bundle that unlocks keys holds bcrypt and AES', async () => {
  const others = Object.keys(await import('snowmelt/age')).filter(
    (name) => !['unlockIdentities', 'protectedIdentity'].includes(name),
  );
  const holds = async (names) => {
    const { code } = await browserBundle(`export { ${names} } from 'snowmelt/age'`);
    return [code.includes('OxychromaticBlowfishSwatDynamite'), familiesIn(code).includes('aes')];
  };
  expect([await holds(others), await holds(['unlockIdentities'])]).toEqual([
    [false, false],
    [true, true],
  ]);
});
