import {
  DecryptStream,
  decrypt,
  EncryptStream,
  encrypt,
  encryptedSize,
  generateIdentity,
  recipientOf,
  unlockIdentities,
} from 'snowmelt/age';
import { describe, expect, test, vi } from 'vitest';
import { currentBackend } from '../../src/engine/backends.js';
import { bcryptPbkdf } from '../../src/formats/age/ssh/bcrypt.js';
import { contentOf, editHeader, KEYS, latin1, PASSPHRASE, sshLine, withContent } from '../support/age-keys.js';
import { onEachBackend, onEachEngine } from '../support/backends.js';
import { hex, toHex, utf8, withBitFlipped } from '../support/bytes.js';
import { expectError, expectRefusal, rejection } from '../support/expect.js';
import { counting } from '../support/frozen.js';
import { finished } from '../support/tasks.js';

const { ed25519, rsa, shortRsa, ecdsa } = KEYS;
const MESSAGE = counting(150);
const withoutComment = (line) => line.split(' ', 2).join(' ');
const encrypting = (recipients) => () => new EncryptStream({ recipients });
const decrypting = (identities) => () => new DecryptStream({ identities });

onEachBackend('SSH keys', () => {
  test.each([
    ['ed25519', 'plain'],
    ['rsa', 'plain'],
    ['rsa', 'pkcs1'],
    ['rsa', 'pkcs8'],
  ])("of type %s, as %s, open Go's file, a frozen one and a new one", async (type, form) => {
    const { line: recipients, fromGo, frozen, [form]: identities } = KEYS[type];
    const file = await encrypt(MESSAGE, { recipients });
    for (const data of [fromGo, frozen, file]) expect(await decrypt(data, { identities })).toEqual(MESSAGE);
    expect([file.length, encryptedSize(150, { recipients })]).toEqual(Array(2).fill(contentOf(fromGo).length));
    expect(recipientOf(identities)).toBe(withoutComment(recipients));
  });

  test('share a file, and a key file, with age keys', async () => {
    const { identity, recipient } = generateIdentity();
    const file = await encrypt(MESSAGE, { recipients: `${rsa.line}\n${recipient}\n${ed25519.line}` });
    for (const identities of [rsa.plain, identity, `${generateIdentity().identity}\n${shortRsa.plain}${ed25519.plain}`])
      expect(await decrypt(file, { identities })).toEqual(MESSAGE);
    expectError(await rejection(decrypt(file, { identities: shortRsa.plain })), 'WRONG_KEY');
  });

  test.each([
    ['ed25519', /(ssh-ed25519) \S+/, '$1 AAAAAA', 'WRONG_KEY'],
    ['ed25519', /\n[^-].{7}/, '\nAAAAAAAA', 'WRONG_KEY'],
    ['ed25519', /(ssh-ed25519) \S+/, '$1', 'MALFORMED'],
    ['ed25519', /(ssh-ed25519) \S+ \S+/, '$1 AAAAAA AAAA', 'MALFORMED'],
    ['ed25519', /(ssh-ed25519 \S+) \S+/, `$1 ${'A'.repeat(43)}`, 'MALFORMED'],
    ['rsa', /(ssh-rsa) \S+/, '$1 AAAAAA', 'WRONG_KEY'],
    ['rsa', /\n[^-].{7}/, '\nAAAAAAAA', 'WRONG_KEY'],
    ['rsa', /ssh-rsa \S+/, '$& more', 'MALFORMED'],
  ])('of type %s meet a stanza with %s changed to %j as %s', async (type, pattern, replacement, code) => {
    const file = editHeader(contentOf(KEYS[type].fromGo), pattern, replacement);
    expectError(await rejection(decrypt(file, { identities: KEYS[type].plain })), code);
  });
});

describe('after an SSH private key', () => {
  const { identity, recipient } = generateIdentity();
  test.each([
    ['its public key', `\n${ed25519.line}`],
    ['its public key with no line end before it', ed25519.line],
    ['a note', `\nMy laptop's key, made in 2020.\nAsk about age-plugin-yubikey, or use ${recipient}\n`],
    ['a public key in PEM', '\n-----BEGIN PUBLIC KEY-----\nAAAA\n-----END PUBLIC KEY-----\n'],
  ])('%s is passed over', async (_, after) => {
    const [plain, locked] = [ed25519.plain, ed25519.ctr].map((key) => key.trimEnd() + after);
    for (const identities of [plain, await unlockIdentities(locked, { passphrase: PASSPHRASE })])
      expect(await decrypt(ed25519.fromGo, { identities })).toEqual(MESSAGE);
    expect([plain, locked].map((key) => recipientOf(key))).toEqual(Array(2).fill(withoutComment(ed25519.line)));
    expectRefusal(encrypting(plain), 'INVALID_ARGUMENT', /secret key/);
  });

  test('a secret key is never passed over', async () => {
    const file = await encrypt(MESSAGE, { recipients: recipient });
    expect(await decrypt(file, { identities: `${ed25519.plain}a note\n${identity}` })).toEqual(MESSAGE);
    for (const after of [`\n${identity.slice(0, -1)}`, `\nold: ${identity}`, ` ${identity}`])
      expectRefusal(decrypting(ed25519.plain.trimEnd() + after), 'INVALID_ARGUMENT');
  });
});

describe('an SSH key is refused with its line:', () => {
  const point = (y) => hex(y.padStart(64, '0')).reverse();
  const modulus = new Uint8Array(257).fill(0xff, 1);
  test.each([
    ['another type', encrypting, ecdsa.line, /Only ssh-ed25519 and ssh-rsa/, 'UNSUPPORTED'],
    ['a short RSA key', encrypting, shortRsa.line, /under 2048 bits/, 'UNSUPPORTED'],
    ['a huge RSA key', encrypting, sshLine('ssh-rsa', [3], new Uint8Array(2049).fill(1)), /16384/, 'LIMIT_EXCEEDED'],
    ...[[1], [4], [1, 0, 0, 1], [0x81], []].map((e) => [
      `e = ${e}`,
      encrypting,
      sshLine('ssh-rsa', e, modulus),
      /damaged/,
    ]),
    ['a line of another type', encrypting, ed25519.line.replace('ed25519', 'rsa'), /does not match its type/],
    ['a line that was cut', encrypting, ed25519.line.slice(0, 60), /cut short/],
    ['a type alone', encrypting, 'ssh-ed25519', /cut short/],
    ['bytes after the key', encrypting, sshLine('ssh-ed25519', point('3'), []), /damaged/],
    ['a point off the curve', encrypting, sshLine('ssh-ed25519', point('2')), /off the curve/],
    ...[
      '0',
      '1',
      `7${'f'.repeat(61)}ec`,
      `7${'f'.repeat(61)}ee`,
      '05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826',
      '7a03ac9277fdc74ec6cc392cfa53202a0f67100d760b3cba4fd84d3d706a17c7',
    ].map((y) => [`y = ${y}`, encrypting, sshLine('ssh-ed25519', point(y)), /low order/]),
    ['a private key as recipient', encrypting, ed25519.plain, /is a secret key/],
    ['a public key as identity', decrypting, ed25519.line, /is a public key/],
    ...['plain', 'pkcs8', 'sec1'].map((form) => [
      `ECDSA as ${form}`,
      decrypting,
      ecdsa[form],
      /Only ssh-/,
      'UNSUPPORTED',
    ]),
    ['a protected key', decrypting, ed25519.ctr, /unlockIdentities/, 'UNSUPPORTED'],
    ['protected PKCS #1', decrypting, shortRsa.protectedPkcs1, /ssh-keygen -p/, 'UNSUPPORTED'],
    ['protected PKCS #8', decrypting, shortRsa.protectedPkcs8, /ssh-keygen -p/, 'UNSUPPORTED'],
    ['a file that was cut', decrypting, ed25519.plain.slice(0, -60), /cut short/],
    ['a file that lost a line', decrypting, ed25519.plain.replace(/\n.{70}\n.{70}/, ''), /damaged/],
    [
      'a changed seed',
      decrypting,
      withContent(ed25519.plain, withBitFlipped(contentOf(ed25519.plain), 8 * 170)),
      /damaged/,
    ],
    ['a changed prime', decrypting, withContent(rsa.pkcs1, withBitFlipped(contentOf(rsa.pkcs1), 8 * 600)), /damaged/],
    [
      'a changed exponent',
      decrypting,
      withContent(rsa.pkcs1, withBitFlipped(contentOf(rsa.pkcs1), 8 * 400)),
      /damaged/,
    ],
    [
      'a file that is too long',
      decrypting,
      withContent(rsa.plain, new Uint8Array(30_000)),
      /too long/,
      'LIMIT_EXCEEDED',
    ],
  ])('%s', (_, use, key, cause, code = 'INVALID_ARGUMENT') => {
    const act = use(`# comment\n\n${key}\n`);
    expectRefusal(act, code, cause);
    expectRefusal(act, code, /^Line 3 of (recipients|identities) /);
    expect(act).not.toThrow(/[\w+/]{20}/);
  });

  test('but not a sound point or modulus', () => {
    const recipients = [sshLine('ssh-ed25519', point('3')), sshLine('ssh-rsa', [3], modulus)];
    expect(encryptedSize(0, { recipients })).toBeGreaterThan(0);
  });
});

onEachEngine('unlockIdentities', () => {
  test("has bcrypt_pbkdf agree with pyca/bcrypt's", async () => {
    const output = new Uint8Array(48).fill(1);
    await finished(bcryptPbkdf(currentBackend(), utf8('password'), utf8('salt'), 2, output));
    expect(toHex(output)).toMatch(/^7578cf09f0364418.*58bbc95f8ecdbe2d$/);
  });

  test.each(['ed25519', 'rsa'].flatMap((type) => ['ctr', 'cbc', 'gcm', 'chacha'].map((cipher) => [type, cipher])))(
    'opens an %s key under %s',
    async (type, cipher) => {
      const { [cipher]: keyFile, fromGo, line } = KEYS[type];
      const identities = await unlockIdentities(keyFile, { passphrase: async () => PASSPHRASE });
      expect(await decrypt(fromGo, { identities })).toEqual(MESSAGE);
      expect(recipientOf(keyFile)).toBe(withoutComment(line));
      expectError(await rejection(unlockIdentities(utf8(keyFile), { passphrase: 'password' })), 'WRONG_KEY');
    },
  );

  test.each(['gcm', 'chacha'])('checks the tag of a key under %s', async (cipher) => {
    const content = contentOf(ed25519[cipher]);
    // The tag, and the end of the padding, which nothing else would notice.
    for (const at of [1, 17]) {
      const damaged = withContent(ed25519[cipher], withBitFlipped(content, 8 * (content.length - at)));
      expectError(await rejection(unlockIdentities(damaged, { passphrase: PASSPHRASE })), 'WRONG_KEY');
    }
  });

  test.each([false, true])('opens an age key file with armor %s', async (armor) => {
    const keyFile = `# a comment\n${generateIdentity().identity}\n`;
    const locked = await encrypt(keyFile, { passphrase: PASSPHRASE, workFactor: 3, armor });
    expect(await unlockIdentities(armor ? latin1(locked) : locked, { passphrase: PASSPHRASE })).toEqual(utf8(keyFile));
    expectError(await rejection(unlockIdentities(locked, { passphrase: 'x' })), 'WRONG_KEY');
    expectError(await rejection(unlockIdentities(locked, { passphrase: 'x', maxWorkFactor: 2 })), 'LIMIT_EXCEEDED');
  });

  test('asks for no passphrase that would be of no use', async () => {
    const passphrase = vi.fn();
    for (const plain of [ed25519.plain, ecdsa.plain, generateIdentity().identity])
      expect(await unlockIdentities(plain, { passphrase })).toEqual(utf8(plain));
    const misread = `\ufffd\ufffd${[...ed25519.plain].join('\0')}\0`;
    expect(await unlockIdentities(misread, { passphrase })).toEqual(utf8(ed25519.plain));
    const withRounds = (rounds) => {
      const content = contentOf(ed25519.ctr);
      new DataView(content.buffer).setUint32(63, rounds);
      return withContent(ed25519.ctr, content);
    };
    for (const [keyFile, code, cause] of [
      [withRounds(2049), 'LIMIT_EXCEEDED', /2049 rounds/],
      [withRounds(0), 'INVALID_ARGUMENT', /damaged/],
      [ed25519.aes128, 'UNSUPPORTED', /cipher/],
      [withContent(ed25519.chacha, contentOf(ed25519.chacha).subarray(0, -1)), 'INVALID_ARGUMENT', /cut short/],
      [shortRsa.protectedPkcs1, 'UNSUPPORTED', /old format/],
      [ed25519.ctr + rsa.ctr, 'INVALID_ARGUMENT', /second key/],
      ['id_ed25519', 'INVALID_ARGUMENT', /not its path/],
      [new Uint8Array(2 ** 22 + 1), 'LIMIT_EXCEEDED', /4 MiB/],
      [[ed25519.ctr], 'INVALID_ARGUMENT', /keyFile/],
    ])
      expectError(await rejection(unlockIdentities(keyFile, { passphrase })), code, cause);
    expect(passphrase).not.toHaveBeenCalled();

    const signal = AbortSignal.timeout(50);
    expect(await rejection(unlockIdentities(withRounds(2048), { passphrase: 'x', signal }))).toBe(signal.reason);
  });

  test('refuses bad options, and a key that was damaged under its passphrase', async () => {
    for (const options of [undefined, {}, { passphrase: '' }, { passphrase: () => 7 }, { passphrase: 'x', rounds: 1 }])
      expectError(await rejection(unlockIdentities(ed25519.ctr, options)), 'INVALID_ARGUMENT');
    const damaged = withContent(ed25519.ctr, withBitFlipped(contentOf(ed25519.ctr), 8 * 210));
    expectError(await rejection(unlockIdentities(damaged, { passphrase: PASSPHRASE })), 'INVALID_ARGUMENT', /damaged/);
  });
});
