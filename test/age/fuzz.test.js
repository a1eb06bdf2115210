// Seeded mutations of valid input, for the header, armor and key parsers.
import {
  DecryptStream,
  decrypt,
  EncryptStream,
  encrypt,
  generateIdentity,
  openSeekable,
  recipientOf,
  unlockIdentities,
} from 'snowmelt/age';
import { expect, test } from 'vitest';
import { contentOf, fromBase64, KEYS, latin1, withContent } from '../support/age-keys.js';
import { range, seeded, utf8 } from '../support/bytes.js';
import { rejection } from '../support/expect.js';
import { mutate, noteOutcome } from '../support/mutations.js';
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
      const file = mutate(random, random.pick(files), TOKENS);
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
    const bytes = mutate(random, random.pick(files), TOKENS);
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

const { ed25519, rsa } = KEYS;
/** Lengths that lie, in SSH's form and DER's. */
const BINARY_TOKENS = [[0, 0, 0, 0], [255, 255, 255, 255], [0x80], [0x84], [0xff], [0]].map((bytes) =>
  Uint8Array.from(bytes),
);
const TEXT_TOKENS = [...TOKENS, ...['"', '\\', ',', '-----', '-----BEGIN ', 'ssh-rsa AAAA'].map(utf8)];

test('a mutated SSH private key is the same key, or gives a SnowmeltError', async () => {
  const [random, codes] = [seeded(4), new Set()];
  const stop = new Error('asked for the passphrase');
  for (const _ of range(3000)) {
    const file = random.pick([ed25519.plain, rsa.plain, rsa.pkcs1, rsa.pkcs8, ed25519.ctr]);
    const mutated = random.below(3)
      ? withContent(file, mutate(random, contentOf(file), BINARY_TOKENS))
      : mutate(random, utf8(file), TEXT_TOKENS);
    const error = await rejection(unlockIdentities(mutated, { passphrase: () => Promise.reject(stop) }));
    if (error === stop) continue;
    noteOutcome(codes, error);
    const recipient = (async () => recipientOf(mutated))();
    noteOutcome(codes, await rejection(recipient.then((line) => expect(line).toBe(recipientOf(file)))));
  }
  expect([...codes]).toEqual(expect.arrayContaining([undefined, 'INVALID_ARGUMENT', 'UNSUPPORTED']));
});

test('a mutated SSH or tagged recipient is used, or gives a SnowmeltError', async () => {
  const [random, codes] = [seeded(5), new Set()];
  for (const _ of range(3000)) {
    const [type, base64] = random.pick([ed25519, rsa]).line.split(' ');
    const recipients = random.below(2)
      ? `${type} ${btoa(latin1(mutate(random, fromBase64(base64), BINARY_TOKENS)))}`
      : mutate(
          random,
          utf8(random.pick([`command="a \\" b",no-pty ${type} ${base64} me`, ...KEYS.tagged])),
          TEXT_TOKENS,
        );
    noteOutcome(codes, await rejection(encrypt('', { recipients })));
  }
  expect([...codes]).toEqual(expect.arrayContaining([undefined, 'INVALID_ARGUMENT']));
});
