// Runs both sides of every row in docs/libsodium.md, as the page has them, and checks the traps that it names.
import * as core from 'snowmelt';
import * as aegis from 'snowmelt/aegis';
import * as blake2 from 'snowmelt/blake2';
import * as boxes from 'snowmelt/box';
import * as chacha from 'snowmelt/chacha';
import * as kdf from 'snowmelt/kdf';
import * as salsa from 'snowmelt/salsa';
import * as secretstream from 'snowmelt/secretstream';
import * as sha2 from 'snowmelt/sha2';
import { x25519 } from 'snowmelt/x25519';
import { describe, expect, test } from 'vitest';
import { concat, seeded, withBitFlipped } from '../support/bytes.js';
import { requirePeer } from '../support/examples.js';
import { expectError, expectRefusal, rejection } from '../support/expect.js';
import { evaluate, tablesIn } from '../support/migration.js';

const [sodium, nacl] = [requirePeer('libsodium-wrappers-sumo'), requirePeer('tweetnacl')];
await sodium.ready;

const THEIRS = { ...sodium, nacl };
const OURS = {
  ...core,
  ...aegis,
  ...blake2,
  ...boxes,
  ...chacha,
  ...kdf,
  ...salsa,
  ...secretstream,
  ...sha2,
  x25519,
};

const { bytes } = seeded(1);
const secretKey = bytes(32);
/** The variables that the page uses. No two are alike, so that a swap of arguments shows. */
const INPUTS = {
  message: bytes(300),
  aad: bytes(13),
  key: bytes(32),
  nonce: bytes(24),
  key16: bytes(16),
  nonce32: bytes(32),
  nonce16: bytes(16),
  nonce12: bytes(12),
  nonce8: bytes(8),
  counter: 5,
  secretKey,
  publicKey: sodium.crypto_scalarmult_base(secretKey),
  theirPublicKey: sodium.crypto_scalarmult_base(bytes(32)),
  seed: bytes(32),
  signingKeys: sodium.crypto_sign_seed_keypair(bytes(32)),
  length: 40,
  id: 0x12345678,
  context: 'Examples',
  password: 'cafe\u0301 \u{1f511} ',
  salt: bytes(16),
  opslimit: 3,
  memlimit: 71 * 1024 + 1000,
  N: 64,
  r: 3,
  p: 2,
};

const TABLES = tablesIn('docs/libsodium.md', (text) => text.replaceAll('…_', 'crypto_secretstream_xchacha20poly1305_'));
const { Presets: PRESETS, secretstream: SECRETSTREAM, 'Not offered': _, ...CALLS } = TABLES;

const run = (row, side, more) =>
  evaluate(row[side], { ...(side === 'ours' ? OURS : THEIRS), ...INPUTS, state: undefined, ...more });

async function givesTheSame(row, more) {
  const expected = await run(row, 'theirs', more);
  expect(expected).toBeDefined();
  expect(await run(row, 'ours', more)).toEqual(expected);
  return expected;
}

/** `sealed` and `tag` are what the row above gives. */
async function opens(row) {
  const sealed = await run(row.above, 'theirs');
  expect(await givesTheSame(row, { sealed })).toEqual(INPUTS.message);
  const forgery = { sealed: withBitFlipped(sealed, 8 * 100) };
  expectError(await rejection(run(row, 'ours', forgery)), 'AUTH_FAILED');
  if (row.theirs[0].startsWith('nacl.')) expect(await run(row, 'theirs', forgery)).toBeNull();
  else await expect(run(row, 'theirs', forgery)).rejects.toThrow();
}

async function verifies(row) {
  const tag = await run(row.above, 'theirs');
  expect(await givesTheSame(row, { tag })).toBe(true);
  expect(await givesTheSame(row, { tag: withBitFlipped(tag, 100) })).toBe(false);
}

async function compares(row) {
  const a = INPUTS.message;
  expect(await givesTheSame(row, { a, b: a.slice() })).toBe(true);
  expect(await givesTheSame(row, { a, b: withBitFlipped(a, 100) })).toBe(false);
}

async function makesKeyPairs(row) {
  const [theirs, ours] = [await run(row, 'theirs'), await run(row, 'ours')];
  expect(ours.publicKey).toEqual(sodium.crypto_scalarmult_base(ours.secretKey));
  expect(x25519.publicKey(theirs.privateKey ?? theirs.secretKey)).toEqual(theirs.publicKey);
  expect(await run(row, 'ours')).not.toEqual(ours);
}

async function makesRandomBytes(row) {
  const ours = await run(row, 'ours');
  expect(ours).toHaveLength((await run(row, 'theirs')).length);
  expect(await run(row, 'ours')).not.toEqual(ours);
}

async function sealsToPublicKey(row) {
  for (const side of ['theirs', 'ours']) {
    expect(sodium.crypto_box_seal_open(await run(row, side), INPUTS.publicKey, secretKey)).toEqual(INPUTS.message);
  }
}

async function hashesPasswords(row) {
  const ours = await run(row, 'ours');
  expect(sodium.crypto_pwhash_str_verify(ours, INPUTS.password)).toBe(true);
  expect(ours.split('$', 4)).toEqual((await run(row, 'theirs')).split('$', 4));
}

/** With the password and costs that the string was made from, and with others. */
async function readsPasswordHashes(row) {
  const stored = sodium.crypto_pwhash_str(INPUTS.password, INPUTS.opslimit, INPUTS.memlimit);
  const same = await givesTheSame(row, { stored });
  expect(await givesTheSame(row, { stored, password: 'other', opslimit: 4 })).toBe(!same);
}

/** The first that fits the other library's call. */
const CHECKS = [
  [/\bsealed\b/, opens],
  [/\btag\b/, verifies],
  [/\(a, b\)/, compares],
  [/keypair\(\)/i, makesKeyPairs],
  [/randombytes|keygen/i, makesRandomBytes],
  [/crypto_box_seal\(/, sealsToPublicKey],
  [/pwhash_str\(/, hashesPasswords],
  [/\bstored\b/, readsPasswordHashes],
  [/./, givesTheSame],
];

describe.each(Object.entries(CALLS).filter(([, rows]) => rows.length > 0))('%s:', (_, rows) => {
  test.each(rows.map((row, i) => [row.theirs[0], { ...row, above: rows[i - 1] }]))('%s', (call, row) =>
    CHECKS.find(([pattern]) => pattern.test(call))[1](row),
  );
});

test.each(PRESETS)('the preset $theirs.0 has these costs', async (row) => {
  const [memlimit, opslimit] = row.theirs.map((name) => sodium[name]);
  expect(await run(row, 'ours')).toEqual({ memoryKiB: memlimit / 1024, passes: opslimit });
});

test.each([
  ['theirs', 'ours'],
  ['ours', 'theirs'],
])('secretstream goes from %s to %s, with every tag and a manual rekey', async (from, to) => {
  const [initPush, push, initPull, pull, rekey, tags, ...unchecked] = SECRETSTREAM;
  expect(unchecked).toEqual([]);
  const variables = { state: null, header: null, encryptor: null, decryptor: null, tag: null, sealed: null };
  const [writer, reader] = [from, to].map((side) => ({
    ...(side === 'ours' ? OURS : THEIRS),
    ...INPUTS,
    ...variables,
  }));
  await evaluate(initPush[from], writer);
  await evaluate(initPull[to], Object.assign(reader, { header: writer.header }));
  for (const i of tags.theirs.keys()) {
    if (i === 1) {
      await evaluate([rekey[from].at(0)], writer);
      await evaluate([rekey[to].at(-1)], reader);
    }
    Object.assign(writer, { message: bytes(50 * i + 1), tag: await evaluate([tags[from][i]], writer) });
    await evaluate(pull[to], Object.assign(reader, { sealed: await evaluate(push[from], writer) }));
    expect([reader.message, reader.tag]).toEqual([writer.message, await evaluate([tags[to][i]], reader)]);
  }
});

describe('as the page says,', () => {
  const { message, aad, key, nonce, theirPublicKey } = INPUTS;
  const { box, equalBytes, secretbox, withRandomNonce, xchacha20Poly1305 } = OURS;

  test('a string is data for libsodium.js, and refused here', () => {
    const encoded = new TextEncoder().encode('é');
    expect(secretbox.seal(key, nonce, encoded)).toEqual(sodium.crypto_secretbox_easy('é', nonce, key));
    expectRefusal(() => secretbox.seal(key, nonce, 'é'), 'INVALID_ARGUMENT');
  });

  test('only tweetnacl takes a public key of low order', () => {
    const lowOrder = new Uint8Array(32);
    expect(nacl.box.before(lowOrder, secretKey)).toEqual(nacl.box.before(lowOrder, key));
    expect(() => sodium.crypto_box_beforenm(lowOrder, secretKey)).toThrow();
    expectRefusal(() => box.sharedKey(secretKey, lowOrder), 'INVALID_ARGUMENT');
  });

  test('withRandomNonce keeps the nonce in front', () => {
    const cipher = withRandomNonce(secretbox);
    expect(cipher.open(key, concat(nonce, sodium.crypto_secretbox_easy(message, nonce, key)))).toEqual(message);
    const sealed = cipher.seal(key, message);
    expect(sodium.crypto_secretbox_open_easy(sealed.subarray(24), sealed.subarray(0, 24), key)).toEqual(message);
  });

  test('a detached tag goes first in secretbox and box, and last in an AEAD', () => {
    const secret = sodium.crypto_secretbox_detached(message, nonce, key);
    expect(secretbox.seal(key, nonce, message)).toEqual(concat(secret.mac, secret.cipher));
    const boxed = sodium.crypto_box_detached(message, nonce, theirPublicKey, secretKey);
    expect(box.seal(secretKey, theirPublicKey, nonce, message)).toEqual(concat(boxed.mac, boxed.ciphertext));
    const aead = sodium.crypto_aead_xchacha20poly1305_ietf_encrypt_detached(message, aad, null, nonce, key);
    expect(xchacha20Poly1305.seal(key, nonce, message, { aad })).toEqual(concat(aead.ciphertext, aead.mac));
  });

  test('libsodium.js pushes after a final message and pulls a forgery as false, where we throw', () => {
    const call = (name, ...args) => sodium[`crypto_secretstream_xchacha20poly1305_${name}`](...args);
    const { state, header } = call('init_push', key);
    call('push', state, message, null, sodium.crypto_secretstream_xchacha20poly1305_TAG_FINAL);
    const second = call('push', state, message, null, 0);
    expect(call('pull', call('init_pull', header, key), second, null)).toBe(false);
    expectRefusal(() => secretstream.createDecryptor(key, header).pull(second), 'AUTH_FAILED');
    const encryptor = secretstream.createEncryptor(key);
    encryptor.push(message, { tag: 'final' });
    expectRefusal(() => encryptor.push(message), 'DESTROYED');
  });

  test('the comparisons differ for unequal lengths and for empty arrays', () => {
    const empty = new Uint8Array(0);
    expect(() => sodium.memcmp(key, nonce)).toThrow();
    expect([equalBytes(key, nonce), equalBytes(empty, empty), nacl.verify(empty, empty)]).toEqual([false, true, false]);
  });

  test("libsodium's defaults are Argon2id, and URL-safe base64 with no padding", () => {
    expect(sodium.crypto_pwhash_ALG_DEFAULT).toBe(sodium.crypto_pwhash_ALG_ARGON2ID13);
    expect(sodium.to_base64(Uint8Array.of(0xfb, 0xff))).toBe('-_8');
  });

  test('a state of ours cannot be cloned, as for a worker', () => {
    for (const state of [OURS.blake2b.create(32), secretstream.createEncryptor(key), xchacha20Poly1305.withKey(key)])
      expect(() => structuredClone(state)).toThrow(/could not be cloned/);
  });

  test("libsodium's order of arguments is refused, unless the message has 32 bytes", () => {
    const [other, { sealedBox }] = [bytes(32), OURS];
    expectRefusal(() => secretbox.seal(message, nonce, key), 'INVALID_ARGUMENT');
    expectRefusal(() => sealedBox.seal(message, theirPublicKey), 'INVALID_ARGUMENT');
    expect(sodium.crypto_secretbox_open_easy(secretbox.seal(other, nonce, key), nonce, other)).toEqual(key);
    const sealed = sealedBox.seal(other, INPUTS.publicKey);
    expect(() => sodium.crypto_box_seal_open(sealed, INPUTS.publicKey, secretKey)).toThrow();
  });
});
