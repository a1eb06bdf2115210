// The recipes in docs/databases.md, against libsodium.js, @noble/ciphers and jose.
import { describe, expect, test } from 'vitest';
import { seeded, toHex, utf8, withBitFlipped } from '../support/bytes.js';
import { importExampleWith, requireConsumer, requirePeer, writeExamples } from '../support/examples.js';
import { expectBytes, expectRefusal } from '../support/expect.js';

const sodium = requirePeer('libsodium-wrappers-sumo');
await sodium.ready;
writeExamples();

const { bytes } = seeded(1);

describe('the recipe for database fields', async () => {
  const { encryptField, decryptField, reencryptField } = await importExampleWith('function encryptField');
  const keys = { 1: bytes(32), 2: bytes(32) };
  const keyring = (current, ...versions) => ({ current, keys: new Map(versions.map((v) => [v, keys[v]])) });
  const [before, during, after] = [keyring(1, 1), keyring(2, 1, 2), keyring(2, 2)];
  const [place, value] = [{ table: 'users', column: 'phone', row: '17' }, utf8('555 0100')];
  const field = encryptField(before, place, value);

  function openWithLibsodium({ keyVersion, sealed }) {
    const [nonce, rest, aad] = [sealed.subarray(0, 24), sealed.subarray(24), '["users","phone","17"]'];
    return sodium.crypto_aead_xchacha20poly1305_ietf_decrypt(null, rest, aad, nonce, keys[keyVersion]);
  }

  test('writes what libsodium opens, with a new nonce each time', () => {
    expect([field.keyVersion, openWithLibsodium(field)]).toEqual([1, value]);
    expect(encryptField(before, place, value).sealed).not.toEqual(field.sealed);
  });

  test.each([{ row: '18' }, { column: 'email' }, { table: 'staff' }, { column: 'phone1', row: '7' }])(
    'refuses a field that was moved to %j',
    (change) => expectRefusal(() => decryptField(before, { ...place, ...change }, field), 'AUTH_FAILED'),
  );

  test('refuses a place with no row', () => {
    expect(() => encryptField(before, { ...place, row: undefined }, value)).toThrow(/must be strings/);
  });

  test('reads a field of an old version, and writes with the current one', () => {
    expect(decryptField(during, place, field)).toEqual(value);
    expect(encryptField(during, place, value).keyVersion).toBe(2);
  });

  test('refuses an unknown version, and a version that was changed', () => {
    expect(() => decryptField(after, place, field)).toThrow('no key of version 1');
    expect(() => encryptField(keyring(3, 1, 2), place, value)).toThrow('no key of version 3');
    expectRefusal(() => decryptField(during, place, { ...field, keyVersion: 2 }), 'AUTH_FAILED');
  });

  test('re-encrypts a field so that the old key can go, but not one that was moved', () => {
    const rotated = reencryptField(during, place, field);
    expect([rotated.keyVersion, openWithLibsodium(rotated)]).toEqual([2, value]);
    expect(decryptField(after, place, rotated)).toEqual(value);
    expectRefusal(() => reencryptField(during, { ...place, row: '18' }, field), 'AUTH_FAILED');
  });
});

describe('the recipe for a searchable column', async () => {
  const { searchableColumn } = await importExampleWith('function searchableColumn');
  const key = bytes(64);
  const emails = searchableColumn(key, 'users', 'email');

  test('writes what noble does', () => {
    const siv = requirePeer('@noble/ciphers/aes.js').aessiv(key, utf8('users'), utf8('email'));
    expectBytes(emails.encrypt('ada@example.com'), siv.encrypt(utf8('ada@example.com')));
  });

  test('finds the rows of a value however it was typed, and gives each value back', () => {
    const values = ['ren\u00e9@example.com', '', 'rene@example.com', '\ufeffa', 'ren\u00e9@example.com'];
    const rows = values.map(emails.encrypt);
    const wanted = toHex(emails.encrypt('rene\u0301@example.com'));
    expect(rows.map((sealed) => toHex(sealed) === wanted)).toEqual([true, false, false, false, true]);
    expect(rows.map(emails.decrypt)).toEqual(values);
  });

  test.each([
    ['users', 'login'],
    ['staff', 'email'],
    ['user', 'semail'],
  ])('neither matches nor opens a value in %s.%s', (table, column) => {
    const [other, sealed] = [searchableColumn(key, table, column), emails.encrypt('ada')];
    expect(other.encrypt('ada')).not.toEqual(sealed);
    expectRefusal(() => other.decrypt(sealed), 'AUTH_FAILED');
  });

  test('refuses a missing name or value', () => {
    expect(() => searchableColumn(key, 'users')).toThrow(/must be strings/);
    for (const value of [undefined, null, 7]) expect(() => emails.encrypt(value)).toThrow(TypeError);
  });
});

describe('the recipe for envelopes', async () => {
  const { sealEnvelope, openEnvelope, rewrapEnvelope } = await importExampleWith('function sealEnvelope');
  const jose = requireConsumer('jose');
  const keys = { old: bytes(32), new: bytes(32) };
  const keyring = (current, ...versions) => ({ current, keys: new Map(versions.map((kid) => [kid, keys[kid]])) });
  const [before, during, after] = [keyring('old', 'old'), keyring('new', 'old', 'new'), keyring('new', 'new')];
  const data = bytes(1000);
  const envelope = JSON.parse(JSON.stringify(sealEnvelope(before, data)));
  const openedByJose = async (jwe) => (await jose.flattenedDecrypt(jwe, keys[jwe.header.kid])).plaintext;

  test('writes a JWE that jose opens, with a new key each time', async () => {
    expectBytes(await openedByJose(envelope), data);
    expect(sealEnvelope(before, data).encrypted_key).not.toBe(envelope.encrypted_key);
  });

  test('opens what jose writes', async () => {
    const writer = new jose.FlattenedEncrypt(data).setProtectedHeader({ alg: 'A256KW', enc: 'A256GCM' });
    expectBytes(openEnvelope(before, await writer.setUnprotectedHeader({ kid: 'old' }).encrypt(keys.old)), data);
  });

  test('wraps the key again so that the old master key can go, and leaves the data alone', async () => {
    const rotated = rewrapEnvelope(during, envelope);
    expect(rotated).toMatchObject({ header: { kid: 'new' }, ciphertext: envelope.ciphertext });
    for (const opened of [openEnvelope(after, rotated), await openedByJose(rotated)]) expectBytes(opened, data);
    expect(() => openEnvelope(after, envelope)).toThrow('no key of 32 bytes with the version old');
  });

  test('refuses damage to any part, a short tag, another version, and another protected header', () => {
    const changed = (name, change) => ({
      ...envelope,
      [name]: Buffer.from(change(Buffer.from(envelope[name], 'base64url'))).toString('base64url'),
    });
    for (const bad of [
      ...['encrypted_key', 'iv', 'ciphertext', 'tag'].map((name) => changed(name, (part) => withBitFlipped(part, 9))),
      changed('tag', (tag) => tag.subarray(0, 4)),
      { ...envelope, header: { kid: 'new' } },
    ]) {
      expectRefusal(() => openEnvelope(during, bad), 'AUTH_FAILED');
    }
    expect(() =>
      openEnvelope(
        during,
        changed('protected', () => utf8('{"alg":"dir"}')),
      ),
    ).toThrow(/protected header/);
  });
});
