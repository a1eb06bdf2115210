// Seeded mutations of valid input, for the header, armor and key parsers.
import { SnowmeltError } from 'snowmelt';
import { DecryptStream, decrypt, EncryptStream, encrypt, generateIdentity, openSeekable } from 'snowmelt/age';
import { expect, test } from 'vitest';
import { concat, range, seeded, utf8 } from '../support/bytes.js';
import { rejection } from '../support/expect.js';
import { attempt } from '../support/streams.js';

const [classical, hybrid] = [generateIdentity(), generateIdentity({ postQuantum: true })];
const keys = { identities: [classical.identity, hybrid.identity], passphrase: 'x', maxWorkFactor: 6 };
const MESSAGE = seeded(1).bytes(100);
const TOKENS = [
  '\n',
  '\r\n',
  ' ',
  '-> ',
  '--- ',
  '=',
  '#',
  '\0',
  '1',
  'scrypt',
  'X25519',
  '\ufeff',
  'A'.repeat(64),
  '-----END AGE ENCRYPTED FILE-----',
].map(utf8);

function mutate(random, original) {
  let bytes = original;
  for (let count = 1 + random.below(3); count > 0; count--) {
    const [at, from, span] = [random.below(bytes.length + 1), random.below(bytes.length + 1), random.below(70)];
    const [inserted, skipped] = random.pick([
      [random.bytes(1), 1],
      [random.pick(TOKENS), random.below(2)],
      [bytes.subarray(from, from + span), 0],
      [new Uint8Array(0), random.pick([1, span, bytes.length])],
    ]);
    bytes = concat(bytes.subarray(0, at), inserted, bytes.subarray(at + skipped));
  }
  return bytes;
}

function noteOutcome(codes, error) {
  if (error !== undefined && !(error instanceof SnowmeltError)) throw error;
  codes.add(error?.code);
}

test.each([false, true])(
  'a mutated file with armor %s opens whole or gives a SnowmeltError, the same for any chunking',
  async (armor) => {
    const random = seeded(2);
    const locks = [
      { recipients: [classical.recipient, classical.recipient] },
      { recipients: hybrid.recipient },
      { passphrase: 'x', workFactor: 2 },
    ];
    const files = await Promise.all(locks.map((lock) => encrypt(MESSAGE, { ...lock, armor })));
    const codes = new Set();
    for (const _ of range(2500)) {
      const file = mutate(random, random.pick(files));
      const { bytes, error } = await attempt(new DecryptStream(keys), random.split(file, 300));
      noteOutcome(codes, error);
      expect(bytes).toEqual(error ? new Uint8Array(0) : MESSAGE);
      expect((await rejection(decrypt(file, keys)))?.code).toBe(error?.code);
      noteOutcome(codes, await rejection(openSeekable(file, keys)));
    }
    expect([...codes]).toEqual(expect.arrayContaining(['MALFORMED', 'TRUNCATED', 'WRONG_KEY', 'AUTH_FAILED']));
  },
);

test('a mutated key file is read or gives a SnowmeltError', async () => {
  const random = seeded(3);
  const files = [classical, hybrid].flatMap(Object.values).map((key) => utf8(`# a comment\r\n${key}\r\n`));
  const codes = new Set();
  for (const _ of range(4000)) {
    const bytes = mutate(random, random.pick(files));
    const text = random.below(2) ? bytes : new TextDecoder().decode(bytes);
    for (const make of [
      async () => new EncryptStream({ recipients: text }),
      async () => new DecryptStream({ identities: text }),
    ]) {
      noteOutcome(codes, await rejection(make()));
    }
  }
  expect([...codes]).toEqual(expect.arrayContaining([undefined, 'INVALID_ARGUMENT']));
});
