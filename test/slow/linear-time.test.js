// Work that grew with the square of the input would take 64 times as long on 8 times as much.
import { DecryptStream, decrypt, generateIdentity, resumeEncrypt } from 'snowmelt/age';
import { expect, test } from 'vitest';
import { KEYS } from '../support/age-keys.js';
import { range, utf8 } from '../support/bytes.js';
import { expectError, rejection } from '../support/expect.js';
import { attempt } from '../support/streams.js';

const { identity: identities } = generateIdentity();
const [VERSION, BEGIN] = ['age-encryption.org/v1\n', '-----BEGIN AGE ENCRYPTED FILE-----\n'];
const filled = (unit, length) => unit.repeat(length / unit.length);

function asFile(text) {
  const bytes = utf8(text);
  const chunks = range(Math.ceil(bytes.length / 61)).map((i) => bytes.subarray(61 * i, 61 * i + 61));
  return async () => [
    await rejection(decrypt(bytes, { identities })),
    (await attempt(new DecryptStream({ identities }), chunks)).error,
  ];
}

const asKey = (text) => () =>
  Promise.all([text, utf8(text)].map((keys) => rejection(decrypt('', { identities: keys }))));

const asToken = (length) => async () => [
  await rejection(resumeEncrypt(new Uint8Array(1), new Uint8Array(length).fill(2).with(0, 1))),
];

/** Patterns run on lines of up to 32,768 characters, so it is those that must grow. */
const inLongLines =
  (unit, before = '', after = '') =>
  (n) =>
    asKey(`# ${unit}\n${before}${filled(unit, n / 100)}${after}\n`);

/** In processor time, which another process cannot stretch. */
async function leastMs(act) {
  const times = [];
  for (const _ of range(3)) {
    const start = process.cpuUsage();
    for (const error of await act())
      expectError(error, [
        'TRUNCATED',
        'MALFORMED',
        'INVALID_ARGUMENT',
        'UNSUPPORTED',
        'LIMIT_EXCEEDED',
        'AUTH_FAILED',
      ]);
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1000);
  }
  return Math.min(...times);
}

test.each([
  ['a long argument', (n) => asFile(`${VERSION}-> ${filled('a', n)}\n`)],
  ['many arguments', (n) => asFile(`${VERSION}->${filled(' a', n)}\n\n`)],
  ['spaces in a header', (n) => asFile(`${VERSION}-> a${filled(' ', n)}b\n`)],
  ['a long body', (n) => asFile(`${VERSION}-> a\n${filled(`${'A'.repeat(64)}\n`, n)}\n`)],
  ['space before armor', (n) => asFile(filled(' \n', n) + BEGIN)],
  ['a header in armor', (n) => asFile(BEGIN + btoa(`${VERSION}-> ${filled('a', n)}`).replace(/.{64}/g, '$&\r\n'))],
  ['blank key lines', (n) => asKey(filled('\r\n', n))],
  ['spaces in a key line', (n) => asKey(`age1${filled(' ', n)}x`)],
  ['many comments', (n) => asKey(filled('# a\n', n))],
  ['a long key', (n) => asKey(`age1${filled('q', n)}`)],
  ['many quotes and commas', (n) => asKey(filled('","', n))],
  ['many SSH keys', (n) => asKey(filled(KEYS.ecdsa.plain, n))],
  ['PEM that never ends', (n) => asKey(filled('-----BEGIN A-----\n', n))],
  ['many options', inLongLines('a="b",', '', ' AAAA')],
  ['options that never close', inLongLines('a="\\"', '', ' AAAA')],
  ['many long lines of options', (n) => asKey(filled(`${'a'.repeat(30_000)} ${KEYS.ed25519.line.trim()}\n`, n))],
  ['many SSH types', inLongLines('ssh-', '', '  - AAAA')],
  ['spaces after an SSH type', inLongLines(' ', 'ssh-rsa', 'x AAAA')],
  ['a comment of near keys', inLongLines('age1', 'ssh-rsa AAAA ')],
  ['a long option', inLongLines('a-', '', 'a ssh-rsa AAAA')],
  ['a long word before an SSH key', inLongLines('a', '', ' ssh-rsa AAAA')],
  ['written line ends in a comment', (n) => asKey(`a #${filled(`\\n${' '.repeat(98)}`, n)}`)],
  ['a token', asToken],
])('parsing %s takes linear time', async (_, make) => {
  const [short, long] = [await leastMs(make(400_000)), await leastMs(make(3_200_000))];
  expect(long).toBeLessThan(28 * short + 100);
});
