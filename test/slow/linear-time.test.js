// Work that grew with the square of the input would take 64 times as long on 8 times as much.
import { DecryptStream, decrypt, generateIdentity } from 'snowmelt/age';
import { expect, test } from 'vitest';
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

/** In processor time, which another process cannot stretch. */
async function leastMs(act) {
  const times = [];
  for (const _ of range(3)) {
    const start = process.cpuUsage();
    for (const error of await act()) expectError(error, ['TRUNCATED', 'MALFORMED', 'INVALID_ARGUMENT']);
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
])('parsing %s takes linear time', async (_, make) => {
  const [short, long] = [await leastMs(make(400_000)), await leastMs(make(3_200_000))];
  expect(long).toBeLessThan(28 * short + 100);
});
