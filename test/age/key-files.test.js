// What a program such as the command needs: listing a key file, unlocking it late, and rewrapping a stream.
import * as age from 'snowmelt/age';
import { expect, test, vi } from 'vitest';
import { KEYS, PASSPHRASE } from '../support/age-keys.js';
import { onEachBackend } from '../support/backends.js';
import { seeded } from '../support/bytes.js';
import { expectBytes, expectError, rejection } from '../support/expect.js';
import { attempt, through } from '../support/streams.js';

const DATA = seeded(1).bytes(200_000);
const [A, B] = [age.generateIdentity(), age.generateIdentity()];
const thrownBy = (act) => rejection((async () => act())());

onEachBackend('key files', () => {
  test('are listed key by key, with lines, and with why a key cannot be used', () => {
    const text = `# Keys\n["${A.identity}", "${B.recipient}"]\n${KEYS.ecdsa.line.trim()}\n${KEYS.ed25519.line}`;
    const entries = age.parseKeyFile(text, { name: 'my list' });
    expect(entries.map(({ kind, line, isSsh, error }) => [kind, line, isSsh, error?.code])).toEqual([
      ['identity', 2, false, undefined],
      ['recipient', 2, false, undefined],
      ['recipient', 3, true, 'UNSUPPORTED'],
      ['recipient', 4, true, undefined],
    ]);
    expect([entries[0].key, entries[1].key]).toEqual([A.identity, B.recipient]);
    expect(entries[2].error.message).toMatch(/^Line 3 of my list/);
  });

  test('give errors with a line and a reason', async () => {
    expect(await thrownBy(() => age.parseKeyFile(`${A.recipient}\nkeys.txt`))).toMatchObject({
      line: 2,
      reason: 'not-a-key',
    });
    expect(await thrownBy(() => age.parseKeyFile('# nothing'))).toMatchObject({ reason: 'no-key' });
    expectError(await thrownBy(() => age.parseKeyFile(A.identity.slice(0, -1))), 'INVALID_ARGUMENT', /mistyped/);
  });

  test('with a passphrase are unlocked only when no plain key fits', async () => {
    const keyFile = await age.encrypt(A.identity, { passphrase: PASSPHRASE, workFactor: 2 });
    expect(age.parseKeyFile(keyFile)).toMatchObject([{ kind: 'encrypted-file', key: keyFile }]);
    const passphrase = vi.fn(() => PASSPHRASE);
    const identities = [age.protectedIdentity(keyFile, { passphrase }), B.identity];
    expectBytes(await age.decrypt(await age.encrypt(DATA, { recipients: B.recipient }), { identities }), DATA);
    expect(passphrase).not.toHaveBeenCalled();
    const file = await age.encrypt(DATA, { recipients: A.recipient });
    expectBytes(await age.decrypt(file, { identities }), DATA);
    passphrase.mockReturnValue('wrong');
    expect(await rejection(age.decrypt(file, { identities }))).toMatchObject({
      code: 'WRONG_KEY',
      reason: 'wrong-passphrase',
    });
  });
});

onEachBackend('RewrapStream', () => {
  test('changes the header alone, for any chunking', async () => {
    const file = await age.encrypt(DATA, { recipients: A.recipient });
    const stream = new age.RewrapStream({ identities: A.identity, to: { recipients: B.recipient } });
    const rewrapped = await through(stream, seeded(2).split(file, 99));
    expectBytes(await age.decrypt(rewrapped, { identities: B.identity }), DATA);
    expectBytes(rewrapped.subarray(168), file.subarray(168));
    expectError(await rejection(age.decrypt(rewrapped, { identities: A.identity })), 'WRONG_KEY');
  });

  test('writes nothing and asks for no new passphrase, after a wrong key, armor or a cut header', async () => {
    const passphrase = vi.fn();
    for (const [code, file] of [
      ['WRONG_KEY', await age.encrypt(DATA, { recipients: B.recipient })],
      ['UNSUPPORTED', await age.encrypt(DATA, { recipients: A.recipient, armor: true })],
      ['TRUNCATED', (await age.encrypt(DATA, { recipients: A.recipient })).subarray(0, 170)],
    ]) {
      const { error, bytes } = await attempt(new age.RewrapStream({ identities: A.identity, to: { passphrase } }), [
        file,
      ]);
      expect([error.code, bytes.length, passphrase.mock.calls.length]).toEqual([code, 0, 0]);
    }
  });
});

test('a protected identity stops unlocking when its answer is no longer awaited', async () => {
  const controller = new AbortController();
  const passphrase = () => new Promise(() => controller.abort('enough'));
  const identity = age.protectedIdentity(await age.encrypt(A.identity, { passphrase: 'x', workFactor: 1 }), {
    passphrase,
  });
  const stanzas = [{ args: ['X25519'], body: new Uint8Array(0) }];
  expect(await rejection(identity.unwrapFileKey(stanzas, { signal: controller.signal }))).toBe('enough');
});
