// Runs both sides of every row in docs/noble.md, as the page has them, and checks the traps that it names.
import * as core from 'snowmelt';
import * as aes from 'snowmelt/aes';
import * as chacha from 'snowmelt/chacha';
import * as salsa from 'snowmelt/salsa';
import { expect, test } from 'vitest';
import { seeded } from '../support/bytes.js';
import { requirePeer } from '../support/examples.js';
import { expectRefusal } from '../support/expect.js';
import { evaluate, tablesIn } from '../support/migration.js';

const nobleFrom = (...names) => Object.assign({}, ...names.map((name) => requirePeer(`@noble/ciphers/${name}.js`)));
const ciphers = nobleFrom('aes', 'chacha', 'salsa', 'ff1', '_poly1305', '_polyval');
const THEIRS = { ...ciphers, ...nobleFrom('utils') };
const OURS = { ...core, ...aes, ...chacha, ...salsa };

const { bytes } = seeded(1);
const INPUTS = {
  key: bytes(32),
  data: bytes(320),
  aad: bytes(13),
  counter: 5,
  ...Object.fromEntries([8, 12, 16, 24].map((length) => [`nonce${length}`, bytes(length)])),
};
const { key, data, aad, nonce12, nonce16 } = INPUTS;

const { 'Not offered': LACKING, ...TABLES } = tablesIn('docs/noble.md');
const ROWS = Object.values(TABLES).flat();

const byNoble = (code, more) => evaluate([code], { ...THEIRS, ...INPUTS, ...more });
const byUs = (code, more) => evaluate([code], { ...OURS, ...INPUTS, ...more });
const OPPOSITES = { seal: 'open', wrap: 'unwrap', encrypt: 'decrypt', xor: 'xor' };
const CONVERSION = /\.(seal|wrap|encrypt|xor)\(/;
const undoing = (code) => code.replace(CONVERSION, (_, name) => `.${OPPOSITES[name]}(`);

test.each(ROWS.map(({ theirs, ours }) => [...theirs, ...ours]))('%s is %s', async (theirs, ours) => {
  const [expected, result] = [await byNoble(theirs), await byUs(ours)];
  if (/random/i.test(ours)) expect(result).toHaveLength(expected.length);
  else expect(result).toEqual(expected);
  if (CONVERSION.test(ours)) expect(await byUs(undoing(ours), { data: expected })).toEqual(data);
  if (CONVERSION.test(theirs)) expect(await byNoble(undoing(theirs), { data: result })).toEqual(data);
});

test("the page names each of noble's ciphers, and only names that noble has", () => {
  const named = [...ROWS, ...LACKING].flatMap(({ theirs }) => theirs.map((code) => /^\w+/.exec(code)[0]));
  expect(Object.keys(ciphers).filter((name) => !name.startsWith('_') && !named.includes(name))).toEqual([]);
  expect(named.filter((name) => !(name in THEIRS))).toEqual([]);
});

test("noble's modes over WebCrypto give the same bytes", async () => {
  const { cbc, ctr, gcm } = nobleFrom('webcrypto');
  expect(await gcm(key, nonce12, aad).encrypt(data)).toEqual(aes.aesGcm.seal(key, nonce12, data, { aad }));
  expect(await ctr(key, nonce16).encrypt(data)).toEqual(aes.aesCtr.xor(key, nonce16, data));
  expect(await cbc(key, nonce16).encrypt(data)).toEqual(aes.aesCbc.encrypt(key, nonce16, data));
});

test('only noble takes a GCM-SIV key of 24 bytes, and its gcm takes nonces from 8', () => {
  const longer = key.subarray(8);
  const sealed = THEIRS.gcmsiv(longer, nonce12).encrypt(data);
  expectRefusal(() => aes.aesGcmSiv.open(longer, nonce12, sealed), 'INVALID_ARGUMENT');
  expect(THEIRS.gcm(key, INPUTS.nonce8).encrypt(data)).toHaveLength(data.length + 16);
  expect(() => THEIRS.gcm(key, bytes(7))).toThrow();
});

test('one block of CBC with an IV of zeros is ECB', () => {
  const expected = THEIRS.ecb(key, { disablePadding: true }).encrypt(nonce16);
  expect(aes.aesCbc.encrypt(key, new Uint8Array(16), nonce16, { padding: 'none' })).toEqual(expected);
});
