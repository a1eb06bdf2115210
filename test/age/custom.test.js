// Recipients and identities that are objects, and passphrases that are functions.
import {
  DecryptStream,
  decrypt,
  EncryptStream,
  encrypt,
  encryptedSize,
  generateIdentity,
  inspect,
  openSeekable,
} from 'snowmelt/age';
import { expect, test, vi } from 'vitest';
import { toBech32 } from '../../src/formats/age/keys/bech32.js';
import { editHeader, inTheClear, KEYS } from '../support/age-keys.js';
import { onEachBackend } from '../support/backends.js';
import { range, seeded } from '../support/bytes.js';
import { expectBytes, expectError, expectRefusal, rejection } from '../support/expect.js';
import { attempt, pause, through } from '../support/streams.js';

const MESSAGE = seeded(1).bytes(70_000);
const [classical, hybrid] = [generateIdentity(), generateIdentity({ postQuantum: true })];
const reason = new Error('from outside');
const giving = (stanzas) => ({ wrapFileKey: () => stanzas });
const body = new Uint8Array(3);

onEachBackend('objects', () => {
  test.each([false, true])('wrap and unwrap, in memory and in streams, with armor %s', async (armor) => {
    const options = { recipients: [classical.recipient, inTheClear()], armor };
    for (const file of [await encrypt(MESSAGE, options), await through(new EncryptStream(options), [MESSAGE])]) {
      expect((await inspect(file)).stanzaTypes).toEqual(['X25519', 'clear']);
      for (const identities of [classical.identity, [inTheClear('other'), inTheClear()]]) {
        expectBytes(await decrypt(file, { identities }), MESSAGE);
        expectBytes(await through(new DecryptStream({ identities }), [file]), MESSAGE);
        if (!armor) expectBytes(await (await openSeekable(file, { identities })).read(0, 1e6), MESSAGE);
      }
    }
  });

  test('are called as methods, get copies, and keep what they gave', async () => {
    class Vandal {
      #key;
      wrapFileKey(fileKey) {
        this.#key = fileKey.slice();
        fileKey.fill(1);
        return [0, 48, 96].map((length) => ({ args: ['vandal'], body: new Uint8Array(length) }));
      }
      unwrapFileKey(stanzas) {
        expect(stanzas.map((stanza) => stanza.body.length)).toEqual([0, 48, 96, 16]);
        for (const stanza of stanzas.splice(0)) Object.assign(stanza.args, ['x']) && stanza.body.fill(1);
        return null;
      }
      keeper = { unwrapFileKey: () => this.#key };
    }
    const vandal = new Vandal();
    const file = await encrypt(MESSAGE, { recipients: [vandal, inTheClear()] });
    for (const identities of [[vandal, inTheClear()], vandal.keeper, vandal.keeper])
      expectBytes(await decrypt(file, { identities }), MESSAGE);
  });

  test('are asked only when no local identity fits', async () => {
    const file = await encrypt(MESSAGE, { recipients: classical.recipient });
    const unwrapFileKey = vi.fn(() => null);
    await decrypt(file, { identities: [{ unwrapFileKey }, classical.identity] });
    expect(unwrapFileKey).not.toHaveBeenCalled();
    expectError(
      await rejection(decrypt(file, { identities: { unwrapFileKey } })),
      'WRONG_KEY',
      /None of the identities/,
    );
  });
});

test('what an object throws passes through, and a signal ends the wait for one', async () => {
  const file = await encrypt('hi', { recipients: inTheClear() });
  const throwing = () => {
    throw reason;
  };
  for (const call of [throwing, () => Promise.reject(reason)]) {
    expect(await attempt(new EncryptStream({ recipients: { wrapFileKey: call } }), [MESSAGE])).toMatchObject({
      chunks: [],
      error: reason,
    });
    expect(await rejection(decrypt(file, { identities: [{ unwrapFileKey: call }, inTheClear()] }))).toBe(reason);
  }
  for (const call of [
    (late, signal) => encrypt('hi', { recipients: { wrapFileKey: late }, signal }),
    (late, signal) => openSeekable(file, { identities: { unwrapFileKey: late }, signal }),
  ]) {
    const controller = new AbortController();
    let [failLate, told] = [];
    const late = (_, { signal }) =>
      new Promise((_, reject) => {
        [failLate, told] = [reject, signal];
        expect(signal.aborted).toBe(false);
        pause().then(() => controller.abort('enough'));
      });
    expect(await rejection(call(late, controller.signal))).toBe('enough');
    expect(told.aborted).toBe(true);
    // An unhandled rejection would fail the run. It is reported before the next turn.
    failLate(reason);
    await pause();
  }
});

test.each([
  ['no stanza', giving([])],
  ['no array', giving({ args: ['a'], body })],
  ['no stanza object', giving([null])],
  ['no type', giving([{ args: [], body }])],
  ...['', 'a b', 'a\n', 'é', '\x7f', 7].map((word) => [
    `the argument ${JSON.stringify(word)}`,
    giving([{ args: ['a', word], body }]),
  ]),
  ['a body that is text', giving([{ args: ['a'], body: 'AAAA' }])],
  ['scrypt beside another stanza', [classical.recipient, giving([{ args: ['scrypt'], body }])]],
  ['1,025 stanzas', giving(range(1025).map(() => ({ args: ['a'], body }))), 'LIMIT_EXCEEDED'],
  ['a header over 4 MiB', giving([{ args: ['a'], body: new Uint8Array(3_200_000) }]), 'LIMIT_EXCEEDED'],
])('a recipient that gives %s is refused before any output', async (_, recipients, code = 'INVALID_ARGUMENT') => {
  const { bytes, error } = await attempt(new EncryptStream({ recipients }), [MESSAGE]);
  expectError(error, code);
  expect(bytes).toHaveLength(0);
});

test('an identity must give the 16 bytes that the header was made with', async () => {
  const file = await encrypt('hi', { recipients: inTheClear() });
  const outcome = (answer) => rejection(decrypt(file, { identities: { unwrapFileKey: () => answer } }));
  for (const answer of [new Uint8Array(0), new Uint8Array(32), 'a'.repeat(16), false])
    expectError(await outcome(answer), 'INVALID_ARGUMENT', /16 bytes/);
  expectError(await outcome(new Uint8Array(16)), 'AUTH_FAILED');
});

test('an object is post-quantum only if it says so, and has no size', async () => {
  const strong = { ...inTheClear(), postQuantum: true };
  expect(await inspect(await encrypt('hi', { recipients: [strong, hybrid.recipient, KEYS.tagged[1]] }))).toMatchObject({
    stanzaTypes: ['clear', 'mlkem768x25519', 'mlkem768p256tag'],
  });
  for (const recipients of [
    [hybrid.recipient, { ...inTheClear(), postQuantum: false }],
    [strong, classical.recipient],
    [strong, KEYS.ed25519.line],
    [KEYS.tagged[0], KEYS.tagged[1]],
    { ...strong, postQuantum: 'yes' },
  ])
    expectRefusal(() => new EncryptStream({ recipients }), 'INVALID_ARGUMENT', /post-?quantum/i);
  expectRefusal(() => encryptedSize(1, { recipients: inTheClear() }), 'INVALID_ARGUMENT', /object/);
});

test('the labels of all recipients must be the same set', async () => {
  const labelled = (...labels) => giving({ stanzas: [{ args: ['a'], body }], labels });
  for (const recipients of [
    [labelled('a', 'b'), labelled('b', 'a', 'b')],
    [labelled(), classical.recipient, inTheClear()],
    [labelled('postquantum'), hybrid.recipient],
  ])
    expect((await inspect(await encrypt('hi', { recipients }))).stanzaTypes).toHaveLength(recipients.length);
  for (const [recipients, cause] of [
    [[hybrid.recipient, inTheClear()], /post-quantum/],
    [[classical.recipient, labelled('postquantum')], /post-quantum/],
    [[labelled('postquantum', 'a'), hybrid.recipient], /labels differ/],
    [[labelled('a'), labelled('b')], /labels differ/],
    [[labelled('a'), classical.recipient], /labels differ/],
    [labelled('a b'), /labels/],
    [giving({ stanzas: [{ args: ['a'], body }], labels: 'postquantum' }), /labels/],
  ]) {
    const { bytes, error } = await attempt(new EncryptStream({ recipients }), [MESSAGE]);
    expectError(error, 'INVALID_ARGUMENT', cause);
    expect(bytes).toHaveLength(0);
  }
});

onEachBackend('a CryptoKey', () => {
  const generate = (usages = ['deriveBits']) => crypto.subtle.generateKey('X25519', false, usages);

  test('that cannot be exported opens a file', async () => {
    const { privateKey: identities, publicKey } = await generate();
    const recipient = toBech32('age', new Uint8Array(await crypto.subtle.exportKey('raw', publicKey)));
    const file = await encrypt(MESSAGE, { recipients: [classical.recipient, recipient] });
    expectBytes(await decrypt(file, { identities }), MESSAGE);
    expectError(await rejection(decrypt(file, { identities: (await generate()).privateKey })), 'WRONG_KEY');
    const lowOrder = editHeader(file, /X25519 \S+/, `X25519 ${'A'.repeat(43)}`);
    expectError(await rejection(decrypt(lowOrder, { identities })), 'MALFORMED', /low order/);
  });

  test('of another kind is refused at once', async () => {
    const p256 = await crypto.subtle.generateKey({ name: 'ECDH', namedCurve: 'P-256' }, false, ['deriveBits']);
    for (const identities of [
      (await generate()).publicKey,
      (await generate(['deriveKey'])).privateKey,
      p256.privateKey,
    ])
      expectRefusal(() => new DecryptStream({ identities }), 'INVALID_ARGUMENT', /deriveBits/);
  });
});

onEachBackend('a passphrase that is a function', () => {
  const locked = () => encrypt(MESSAGE, { passphrase: 'é', workFactor: 3 });

  test('is called once, and only if the file needs it', async () => {
    const passphrase = vi.fn(async () => 'é');
    const options = { identities: classical.identity, passphrase };
    await decrypt(await encrypt('hi', { recipients: classical.recipient }), options);
    expectError(await rejection(decrypt(await encrypt('hi', { recipients: hybrid.recipient }), options)), 'WRONG_KEY');
    expectError(await rejection(decrypt(await locked(), { ...options, maxWorkFactor: 2 })), 'LIMIT_EXCEEDED');
    expect(passphrase).not.toHaveBeenCalled();
    expectBytes(await through(new DecryptStream(options), seeded(2).split(await locked())), MESSAGE);
    expect(passphrase.mock.calls).toEqual([[]]);
  });

  test('may give bytes, which stay as they are', async () => {
    const bytes = Uint8Array.of(0xc3, 0xa9);
    expectBytes(await decrypt(await locked(), { passphrase: () => bytes }), MESSAGE);
    expect([...bytes]).toEqual([0xc3, 0xa9]);
  });

  test('may fail, or be given up', async () => {
    const file = await locked();
    expect(await rejection(decrypt(file, { passphrase: () => Promise.reject(reason) }))).toBe(reason);
    for (const answer of [null, '', '\ud800', new Uint8Array(0)])
      expectError(await rejection(decrypt(file, { passphrase: () => answer })), 'INVALID_ARGUMENT');
    const signal = AbortSignal.timeout(5);
    expect(await rejection(decrypt(file, { passphrase: () => new Promise(() => {}), signal }))).toBe(signal.reason);
    expectRefusal(() => new EncryptStream({ passphrase: () => 'x' }), 'INVALID_ARGUMENT');
  });
});
