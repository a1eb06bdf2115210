import {
  DecryptStream,
  decrypt,
  EncryptStream,
  encrypt,
  generateIdentity,
  identityFromSeed,
  recipientOf,
} from 'snowmelt/age';
import { describe, expect, test } from 'vitest';
import { fromBech32, toBech32 } from '../../src/formats/age/keys/bech32.js';
import { KEYS } from '../support/age-keys.js';
import { onEachBackend } from '../support/backends.js';
import { concat, detach, range, utf8, withBitFlipped } from '../support/bytes.js';
import { expectRefusal } from '../support/expect.js';
import { counting } from '../support/frozen.js';
import { foreignCopy } from '../support/realm.js';

const [first, second] = [generateIdentity(), generateIdentity()];
const hybrid = generateIdentity({ postQuantum: true });

const utf16 = (text) => new Uint8Array(Uint16Array.from(text.split(''), (unit) => unit.charCodeAt(0)).buffer);
const swapped = (bytes) => bytes.map((_, i) => bytes[i ^ 1]);
const commented = (a, b) => `# created: today, by Zoë ਊ\r\n\r\n${a}\r\n# ${'another'}\r\n${b} # laptop\r\n`;

const SAVED_AS = {
  'LF lines': (a, b) => `${a}\n${b}\n`,
  'no last line end': (a, b) => `${a}\n${b}`,
  'CRLF, comments and blank lines': commented,
  'spaces and tabs': (a, b) => `  ${a}\t\n\n \t${b}  `,
  'upper case': (a, b) => `${a}\n${b}`.toUpperCase(),
  'lower case': (a, b) => `${a}\n${b}`.toLowerCase(),
  'text with a BOM': (a, b) => `\ufeff${a}\n${b}`,
  'UTF-8 with a BOM': (a, b) => utf8(`\ufeff${commented(a, b)}`),
  'two such files joined': (a, b) => utf8(`\ufeff${a}\n\ufeff${b}\n`),
  "PowerShell's UTF-16": (a, b) => utf16(`\ufeff${commented(a, b)}`),
  'big-endian UTF-16': (a, b) => swapped(utf16(`\ufeff${commented(a, b)}`)),
  'UTF-16 with no BOM': (a, b) => utf16(commented(a, b)),
  'UTF-16 read as UTF-8': (a, b) => new TextDecoder().decode(utf16(`\ufeff# note\r\n${a}\r\n${b}\r\n`)),
  'an array of text and bytes': (a, b) => [a, utf8(b).buffer],
  'bytes from another realm': (a, b) => foreignCopy(utf8(`${a}\n${b}`)),
};

const encrypting = (recipients) => () => new EncryptStream({ recipients });
const decrypting = (identities) => () => new DecryptStream({ identities });

onEachBackend('age keys', () => {
  test.each(Object.entries(SAVED_AS))('are all found in %s', async (_, save) => {
    const toBoth = await encrypt('hi', { recipients: save(first.recipient, second.recipient) });
    for (const { identity, recipient } of [first, second]) {
      expect(await decrypt(toBoth, { identities: identity })).toEqual(utf8('hi'));
      const toOne = await encrypt('hi', { recipients: recipient });
      expect(await decrypt(toOne, { identities: save(first.identity, second.identity) })).toEqual(utf8('hi'));
    }
  });

  test('give the recipients that the specification has for its example', () => {
    expect(recipientOf('AGE-SECRET-KEY-1GFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPQ4EGAEX')).toBe(
      'age1zvkyg2lqzraa2lnjvqej32nkuu0ues2s82hzrye869xeexvn73equnujwj',
    );
  });

  test('from a seed stay as they were released', () => {
    expect([false, true].map((postQuantum) => identityFromSeed(counting(32), { postQuantum }).identity)).toEqual([
      'AGE-SECRET-KEY-10J24HAAQR0EZAU5WV4EYCSK0LE67QA6LAD836CK2EAH6W727XGJS4H4UQT',
      'AGE-SECRET-KEY-PQ-1VJ3TW0VANC8FPSQG84DRSD2NDYWXEXAH8A3H4SPSYY8QPAP95KRQESQJ8N',
    ]);
    for (const args of [[counting(31)], [counting(64)], ['a'.repeat(32)], [counting(32), { pq: true }]])
      expectRefusal(() => identityFromSeed(...args), 'INVALID_ARGUMENT');
  });

  test('are made fresh, in the usual cases', () => {
    expect(first.identity).not.toBe(second.identity);
    expect(`${first.identity} ${first.recipient}`).toMatch(/^AGE-SECRET-KEY-1[A-Z\d]{58} age1[a-z\d]{58}$/);
    expect(`${hybrid.identity} ${hybrid.recipient}`).toMatch(/^AGE-SECRET-KEY-PQ-1[A-Z\d]{58} age1pq1[a-z\d]{1952}$/);
    expect(recipientOf(`# a comment\n${hybrid.identity}\n`)).toBe(hybrid.recipient);
  });

  describe('are refused with the line and the cause, and never the key:', () => {
    const hybridBytes = fromBech32(hybrid.recipient).bytes;
    test.each([
      ['a missing character', decrypting, first.identity.slice(0, -1), /mistyped: its checksum/],
      ['mixed case', decrypting, first.identity.replace('AGE', 'age'), /mixes upper and lower/],
      ['a space inside', encrypting, first.recipient.replace(/.{30}/, '$& '), /mistyped/],
      ['a secret key as recipient', encrypting, first.identity, /is a secret key/],
      ['a public key as identity', decrypting, first.recipient, /is a public key/],
      ['a path', decrypting, '/home/user/key.txt', /content and not its path/],
      ['an encrypted key file', decrypting, '-----BEGIN AGE ENCRYPTED FILE-----', /Decrypt it first/],
      ['a short key', encrypting, toBech32('age', new Uint8Array(31).fill(9)), /length is wrong/],
      ['a point of low order', encrypting, toBech32('age', new Uint8Array(32)), /low order/],
      [
        'a hybrid key with one',
        encrypting,
        toBech32('age1pq', concat(hybridBytes.subarray(0, -32), new Uint8Array(32))),
        /low order/,
      ],
      ['an unreduced lattice key', encrypting, toBech32('age1pq', hybridBytes.with(1, 255)), /out of range/],
      ...[
        ['a tagged point that is not compressed', new Uint8Array(33).with(0, 4)],
        ['a tagged point off the curve', new Uint8Array(33).with(0, 2).with(32, 1)],
        ['a tagged point that is not reduced', new Uint8Array(33).fill(255).with(0, 2)],
      ].map(([name, point]) => [name, encrypting, toBech32('age1tag', point), /not a real public key/]),
      [
        'a hybrid tagged point off the curve',
        encrypting,
        toBech32('age1tagpq', withBitFlipped(fromBech32(KEYS.tagged[1]).bytes, 8 * 1248)),
        /not a real public key/,
      ],
      ['a plugin recipient', encrypting, toBech32('age1yubikey', new Uint8Array(33)), /plugin/, 'UNSUPPORTED'],
      [
        'a plugin identity',
        decrypting,
        toBech32('age-plugin-yubikey-', new Uint8Array(9)).toUpperCase(),
        /plugin/,
        'UNSUPPORTED',
      ],
    ])('%s', (_, use, key, cause, code = 'INVALID_ARGUMENT') => {
      const act = use(`# comment\n\n${key}\n`);
      expectRefusal(act, code, cause);
      expectRefusal(act, code, /^Line 3 of (recipients|identities) /);
      expect(act).not.toThrow(new RegExp(key.slice(-12), 'i'));
    });
  });

  test('are refused with any one character changed', () => {
    for (const [use, key] of [
      [decrypting, first.identity.toLowerCase()],
      [encrypting, first.recipient],
    ]) {
      for (const at of range(key.length)) {
        for (const character of 'q1b'.replace(key[at], ''))
          expectRefusal(use(key.slice(0, at) + character + key.slice(at + 1)), 'INVALID_ARGUMENT');
      }
    }
  });

  test('are refused when there are none, or too many, or they are no text', () => {
    for (const keys of [[], '', '# only a comment', null, 7, [[first.identity]], new Blob([]), detach(utf8('a'))]) {
      for (const act of [encrypting(keys), decrypting(keys), () => recipientOf(keys)])
        expectRefusal(act, 'INVALID_ARGUMENT');
    }
    expectRefusal(encrypting([first.recipient, '']), 'INVALID_ARGUMENT', /recipients\[1\]/);
    expectRefusal(encrypting(Array(1025).fill(first.recipient)), 'INVALID_ARGUMENT', /1024/);
    expectRefusal(encrypting([hybrid.recipient, first.recipient]), 'INVALID_ARGUMENT', /post-quantum/);
    expectRefusal(
      () => recipientOf(`${first.identity}\n${second.identity}`),
      'INVALID_ARGUMENT',
      /Line 2 .* second key/,
    );
    for (const options of [true, { postQuantum: 'yes' }, { pq: true }])
      expectRefusal(() => generateIdentity(options), 'INVALID_ARGUMENT');
  });
});
