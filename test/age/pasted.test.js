// Keys and armor as people paste them. What has one meaning works, and the rest is refused with its cause and line.
import {
  DecryptStream,
  decrypt,
  EncryptStream,
  encrypt,
  generateIdentity,
  inspect,
  openSeekable,
  recipientOf,
} from 'snowmelt/age';
import { describe, expect, test } from 'vitest';
import { toBech32 } from '../../src/formats/age/keys/bech32.js';
import { editHeader, KEYS, latin1 } from '../support/age-keys.js';
import { onEachBackend } from '../support/backends.js';
import { range, seeded, utf8, withBitFlipped } from '../support/bytes.js';
import { expectError, expectRefusal, rejection } from '../support/expect.js';
import { attempt } from '../support/streams.js';

const [first, second, third] = range(3).map(() => generateIdentity());
const { ed25519, rsa, ecdsa } = KEYS;
const typesFor = async (recipients) => (await inspect(await encrypt('hi', { recipients }))).stanzaTypes;
const encrypting = (recipients) => () => new EncryptStream({ recipients });
const decrypting = (identities) => () => new DecryptStream({ identities });

onEachBackend('pasted keys', () => {
  test.each([
    ['quotes', (a, b) => `"${a}"\n'${b}'`],
    ['typographic quotes and backticks', (a, b) => `“${a}” \`${b}\``],
    ['those in UTF-8', (a, b) => utf8(`“${a}” ‘${b}’`)],
    ['commas', (a, b) => `${a},${b}, `],
    ['spaces', (a, b) => `${a} \t${b}`],
    ['JSON', (a, b) => JSON.stringify([a, b], undefined, 1)],
    ['written line ends', (a, b) => `${a}\\r\\n${b}\\n`],
    [
      'keys in a comment on a line of its own',
      (a, b) => `${a}, ${b} # both\n # was ${third.recipient}, ${ed25519.line}\\n# ${third.identity}`,
    ],
  ])('are the same with %s', async (_, paste) => {
    const recipients = paste(first.recipient, second.recipient);
    expect(await typesFor(recipients)).toEqual(['X25519', 'X25519']);
    const identities = paste(first.identity, second.identity);
    for (const { identity, recipient } of [first, second]) {
      expect(await decrypt(await encrypt('hi', { recipients }), { identities: identity })).toEqual(utf8('hi'));
      expect(await decrypt(await encrypt('hi', { recipients: recipient }), { identities })).toEqual(utf8('hi'));
    }
    expectError(
      await rejection(decrypt(await encrypt('hi', { recipients: third.recipient }), { identities })),
      'WRONG_KEY',
    );
  });

  test.each([
    ['a comment of many words', (key) => `${key} laptop, "old" #2; age 30`],
    ['tabs and CRLF', (key) => ` ${key.replace(' ', '\t')}\tme\r\n`],
    ['quotes', (key) => `"${key}"`],
    ['typographic quotes', (key) => `“${key}”`],
    ['a written line end', (key) => `${key}\\n`],
    ['a key that was commented out', (key) => `# ${rsa.line}\n#no-pty ${rsa.line}\n${key}`],
  ])('include an authorized_keys line with %s', async (_, paste) => {
    const recipients = paste(recipientOf(ed25519.plain));
    expect(await typesFor(recipients)).toEqual(['ssh-ed25519']);
    expect(await decrypt(await encrypt('hi', { recipients }), { identities: ed25519.plain })).toEqual(utf8('hi'));
  });

  test('include a secret key with its public key in a comment', () => {
    expect(recipientOf(`${first.identity} # public key: ${first.recipient}`)).toBe(first.recipient);
  });

  test.each([
    ['JSON', JSON.stringify],
    ['spaces for line ends', (key) => key.replaceAll('\n', ' ')],
    ['no line ends', (key) => key.replaceAll('\n', '')],
    ['an indent and CRLF', (key) => key.replaceAll('\n', '\r\n    ')],
  ])('include an SSH private key with %s', (_, paste) => {
    for (const key of [ed25519.plain, rsa.pkcs1]) expect(recipientOf(paste(key))).toBe(recipientOf(key));
  });

  test.each([
    ["a plugin's", toBech32('age-plugin-yubikey-', new Uint8Array(9)).toUpperCase(), /plugin/],
    ['one of a later kind', toBech32('age-secret-key-later-', new Uint8Array(32)).toUpperCase(), /prefix/],
    ['an ECDSA key', ecdsa.plain, /Only ssh-/],
    ['a protected SSH key', ed25519.ctr, /unlockIdentities/],
    ['an encrypted key file', ed25519.fromGo, /unlockIdentities/],
  ])('are tried beside %s, which is mentioned if they fail', async (_, other, cause) => {
    const file = await encrypt('hi', { recipients: first.recipient });
    for (const identities of [[other, first.identity], `${first.identity}\n${other}`])
      expect(await decrypt(file, { identities })).toEqual(utf8('hi'));
    const error = await rejection(decrypt(file, { identities: `${second.identity}\n${other}` }));
    for (const pattern of [/Not tried: Line 2 of identities/, cause]) expectError(error, 'WRONG_KEY', pattern);
  });
});

describe('pasted keys are refused:', () => {
  const keyFile = `# created: today\n# public key: ${first.recipient}\n${first.identity}\n`;
  test.each([
    ...[' ', '\\n', ''].flatMap((joint) =>
      [encrypting, decrypting].map((use) => [
        `a file joined with "${joint}"`,
        use,
        keyFile.replaceAll('\n', joint),
        /inside a # comment/,
      ]),
    ),
    ['two SSH keys on a line', encrypting, `${ed25519.line} ${rsa.line}`, /another key/],
    ['two with a written line end', encrypting, `${ed25519.line}\\n${rsa.line}`, /another key/],
    ["an age key in an SSH key's comment", encrypting, `${ed25519.line}, ${first.recipient}`, /another key/],
    ['an age key before one', encrypting, `${first.recipient} ${ed25519.line}`, /other text before it/],
    [
      'a list that lost its line ends',
      encrypting,
      `${first.recipient} # spare key ${second.recipient}`,
      /inside a # comment/,
    ],
    ['the same with an SSH key', encrypting, `${first.recipient} # spare key ${ed25519.line}`, /inside a # comment/],
    ['the same with secret keys', decrypting, `${first.identity} # spare ${second.identity}`, /inside a # comment/],
    [
      'the same after an SSH private key',
      decrypting,
      `${ed25519.plain.replaceAll('\n', ' ')}# spare ${second.identity}`,
      /inside a # comment/,
    ],
    ...[
      'expiry-time="20200101"',
      'no-pty,from="10.0.0.0/8,*.example",restrict',
      'agent-forwarding',
      'command="echo \\"a # b\\" ssh-add"',
      `command="echo ${rsa.line}"`,
      'Cert-Authority',
      '@cert-authority *.example',
      '//',
      'revoked',
    ].map((options) => [
      `an SSH key after ${options.slice(0, 40)}`,
      encrypting,
      `${options} ${ed25519.line}`,
      /options.*remove that text/,
    ]),
    ['an age key that is commented out with ;', encrypting, `; ${first.recipient}\n${second.recipient}`, /not a key/],
    ['a short key after an SSH key', encrypting, `${ed25519.line}, ${first.recipient.slice(0, -9)}`, /another key/],
    [
      'a list with written line ends',
      encrypting,
      `${first.recipient}\\n# b\\n${second.recipient}`,
      /inside a # comment/,
    ],
    [
      'JSON with comments',
      encrypting,
      JSON.stringify([`${first.recipient} # a`, second.recipient]),
      /inside a # comment/,
    ],
    ['a name after a key', encrypting, `${first.recipient} laptop`, /not a key/],
    ['a mistyped identity beside a good one', decrypting, `${second.identity} ${first.identity}Q`, /mistyped/],
    [
      'a recipient that cannot be used beside a good one',
      encrypting,
      `${ecdsa.line}\n${first.recipient}`,
      /Only ssh-/,
      'UNSUPPORTED',
    ],
  ])('%s', (_, use, text, cause, code = 'INVALID_ARGUMENT') => {
    for (const pattern of [cause, /^Line 2 of /]) expectRefusal(use(`\n${text}`), code, pattern);
  });

  test('text over 4 MiB', () => {
    const padded = (length) => first.identity.padEnd(length, ' ');
    expect(recipientOf(padded(2 ** 22))).toBe(first.recipient);
    for (const text of [padded(2 ** 22 + 1), '\n'.repeat(150e6), new Uint8Array(150e6)]) {
      for (const act of [encrypting(text), decrypting([text]), () => recipientOf(text)])
        expectRefusal(act, 'LIMIT_EXCEEDED', /4 MiB/);
    }
  });

  test('32 raw bytes, with a pointer to identityFromSeed', () => {
    const seed = seeded(1).bytes(32);
    for (const act of [decrypting(seed), decrypting([seed.buffer]), () => recipientOf(seed)])
      expectRefusal(act, 'INVALID_ARGUMENT', /identityFromSeed/);
  });
});

onEachBackend('a pasted file', () => {
  const keys = { identities: first.identity };
  const make = (armor, length = 300) => encrypt(new Uint8Array(length), { recipients: first.recipient, armor });
  const atLine = (number, edit) => (text) =>
    text
      .split('\n')
      .map((line, i) => (i + 1 === number ? edit(line) : line))
      .join('\n');

  test.each([
    ['an indent', (text) => text.replace(/^/gm, '    '), /line 2 of its armor is indented/],
    ['an indented END', (text) => text.replace('-----END', ' $&').trimEnd(), /line 13 of its armor is indented/],
    ['quoting', (text) => text.replace(/^/gm, '> '), /line 1 of its armor is quoted with >/],
    ['quoting from a later line', atLine(3, (line) => `>${line}`), /line 3 of its armor is quoted with >/],
    ['trailing spaces', (text) => text.replaceAll('\n', ' \n'), /line 1 of its armor has trailing spaces/],
    ['trailing spaces on a full line', atLine(4, (line) => `${line}  \r`), /line 4 of its armor has trailing spaces/],
    ['a blank line', (text) => `\n\n${atLine(1, (line) => `${line}\n`)(text)}`, /line 4 of its armor is blank/],
    ['CR line ends', (text) => text.replaceAll('\n', '\r'), /line 1 of its armor ends in CR/],
    ['written line ends', (text) => text.replaceAll('\n', '\\n'), /line 1 of its armor has \\n written out/],
    ['no line ends', (text) => text.replaceAll('\n', ''), /line 1 of its armor has lost its line ends/],
    ['spaces for line ends', (text) => text.replaceAll('\n', ' '), /line 1 of its armor has lost its line ends/],
    [
      'its base64 on one line',
      (text) => text.replace(/(?<=\w|[+/])\n(?!-)/g, ''),
      /line 2 of its armor has lost its line ends/,
    ],
    ['a stray character', atLine(5, (line) => `*${line.slice(1)}`), /line 5 of its armor is not canonical base64/],
    ['text after it', (text) => `${text}\nRegards`, /text after its armor, on line 15/],
    [
      'text before it',
      (text) => `Hello,\n\nhere it is:\n${text}`,
      /text before its armor, which begins on line 4/,
      /text before/,
    ],
    ['a rule before it', (text) => `\n----\n${text}`, /text before its armor, which begins on line 3/, /text before/],
    ['quotes around it', (text) => JSON.stringify(text), /in quotes. If it is JSON, parse it/],
  ])('of armor with %s is named', async (_, paste, cause, causeByteByByte = cause) => {
    const text = paste(latin1(await make(true)));
    expectError(await rejection(decrypt(text, keys)), 'MALFORMED', cause);
    expectError(await rejection(inspect(new Blob([text]).stream())), 'MALFORMED', cause);
    expectError((await attempt(new DecryptStream(keys), [...text].map(utf8))).error, 'MALFORMED', causeByteByByte);
  });

  test('that is base64 of a binary one is named', async () => {
    const text = btoa(latin1(await make(false)));
    for (const opening of [decrypt(text, keys), openSeekable(utf8(text), keys)].map(rejection))
      expectError(await opening, 'MALFORMED', /base64 of a binary file/);
  });

  test.each([0, 300, 200_000])(
    'of %i bytes that went through a string is named, and other damage is not',
    async (length) => {
      const file = await make(false, length);
      for (const text of [new TextDecoder().decode(file), latin1(file), new TextDecoder('latin1').decode(file)])
        expectError(await rejection(decrypt(text, keys)), 'AUTH_FAILED', /went through a string/);
      for (const damaged of [withBitFlipped(file, 8 * 190), file.slice().fill(0, 184)])
        expectError(await rejection(decrypt(damaged, keys)), 'AUTH_FAILED', /cut short\.$/);
    },
  );

  test('with a work factor that cannot be run is not met with advice to raise the limit', async () => {
    const file = await encrypt('hi', { passphrase: 'x', workFactor: 1 });
    const refusal = (workFactor, maxWorkFactor) =>
      rejection(decrypt(editHeader(file, ' 1\n', ` ${workFactor}\n`), { passphrase: 'x', maxWorkFactor }));
    expectError(await refusal(3, 2), 'LIMIT_EXCEEDED', /maxWorkFactor/);
    for (const args of [[23], [23, 30], [999999999]])
      expectError(await refusal(...args), 'LIMIT_EXCEEDED', /^(?!.*maxWorkFactor).*more memory/);
  });
});
