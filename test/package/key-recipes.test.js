// The recipes for logins, shared files and plugins, against hash-wasm and Node's OpenSSL.
import { createHash, hkdfSync } from 'node:crypto';
import { decrypt, encrypt, generateIdentity } from 'snowmelt/age';
import { pluginRecipient } from 'snowmelt/age/plugins';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { KEYS } from '../support/age-keys.js';
import { seeded, toHex, utf8, withBitFlipped } from '../support/bytes.js';
import { importExampleWith, requirePeer, writeExamples } from '../support/examples.js';
import { expectBytes, expectError, rejection } from '../support/expect.js';
import { openedByGo } from '../support/go-age.js';
import { scratchFolder } from '../support/install.js';
import { oracleTest } from '../support/outside.js';
import { message, newPlugin, PLUGIN_FOLDER, WORK } from '../support/plugins.js';

writeExamples();

const { bytes } = seeded(1);

describe('the recipe for a login', async () => {
  const { keysFromPassword, verifierFor, isRightToken } = await importExampleWith('function keysFromPassword');
  const [composed, decomposed, salt] = ['caf\u00e9 au lait', 'cafe\u0301 au lait', bytes(16)];
  const { masterKey, loginToken } = await keysFromPassword(composed, salt);
  const derive = (secret, info) => new Uint8Array(hkdfSync('sha256', secret, '', info, 32));

  test('derives each key from Argon2id of the composed password', async () => {
    const costs = { memorySize: 65536, iterations: 3, parallelism: 4, hashLength: 32, outputType: 'binary' };
    const root = await requirePeer('hash-wasm').argon2id({ password: utf8(composed), salt, ...costs });
    expect([masterKey, loginToken]).toEqual([derive(root, 'master key'), derive(root, 'login token')]);
  });

  test('gives the same keys for the decomposed password', async () => {
    expect(await keysFromPassword(decomposed, salt)).toEqual({ masterKey, loginToken });
  });

  test('lets in the right token, but not that of another password, nor the stored verifier', async () => {
    const verifier = verifierFor(loginToken);
    expectBytes(verifier, createHash('sha256').update(loginToken).digest());
    const other = await keysFromPassword('cafe au lait', salt);
    const tokens = [loginToken, other.loginToken, verifier, new Uint8Array(0)];
    expect(tokens.map((token) => isRightToken(token, verifier))).toEqual([true, false, false, false]);
  });

  test("gives the server nothing from which the recipe's own steps lead to the master key", () => {
    const steps = (known) => [known, verifierFor(known), derive(known, 'master key'), derive(known, 'login token')];
    expect([loginToken, salt].flatMap(steps).flatMap(steps).map(toHex)).not.toContain(toHex(masterKey));
  });
});

describe('the recipe for a shared file', async () => {
  const { newFileKey, openShare, shareWith } = await importExampleWith('function openShare');
  const [data, owner, stranger, folder] = [bytes(40_000), generateIdentity(), generateIdentity(), scratchFolder()];
  const { recipient, share } = await newFileKey(owner.recipient);
  const file = await encrypt(data, { recipients: recipient });

  oracleTest('age')("opens the file for its owner and for a new reader, also with Go's command", async () => {
    expectBytes(await decrypt(file, { identities: await openShare(share, owner.identity) }), data);
    const theirs = await shareWith(KEYS.ed25519.line, share, owner.identity);
    expectBytes(await decrypt(file, { identities: await openShare(theirs, KEYS.ed25519.plain) }), data);
    expectBytes(openedByGo(file, openedByGo(theirs, KEYS.ed25519.plain, folder), folder), data);
  });

  test('refuses a stranger, a damaged share and the share of another file', async () => {
    expectError(await rejection(shareWith(stranger.recipient, share, stranger.identity)), 'WRONG_KEY');
    expectError(await rejection(openShare(withBitFlipped(share, 8 * 200), owner.identity)), 'AUTH_FAILED');
    const identities = await openShare((await newFileKey(owner.recipient)).share, owner.identity);
    expectError(await rejection(decrypt(file, { identities })), 'WRONG_KEY');
  });
});

test('the recipe for a plugin asks for the PIN, and opens the file', async () => {
  const { openWithYubiKey } = await importExampleWith('function openWithYubiKey');
  vi.stubEnv('PATH', `${PLUGIN_FOLDER}:${process.env.PATH}`);
  onTestFinished(vi.unstubAllEnvs);
  const plugin = newPlugin([message('request-secret', 'PIN:'), WORK]);
  const file = await encrypt('hello', { recipients: pluginRecipient(plugin.recipient) });
  expectBytes(await openWithYubiKey(file, plugin.identity, () => '123456'), utf8('hello'));
  expect(plugin.received()).toContain('ok; 123456');
});
