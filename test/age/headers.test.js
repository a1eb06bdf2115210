import { decrypt, encrypt, generateIdentity, inspect, rewrap } from 'snowmelt/age';
import { describe, expect, test, vi } from 'vitest';
import { editHeader, inTheClear, KEYS, latin1 } from '../support/age-keys.js';
import { onEachBackend } from '../support/backends.js';
import { concat, seeded, utf8 } from '../support/bytes.js';
import { expectBytes, expectError, rejection } from '../support/expect.js';
import { sourceOf } from '../support/streams.js';

const DATA = seeded(1).bytes(1_200_000);
const [first, second] = [generateIdentity(), generateIdentity()];
const hybrid = generateIdentity({ postQuantum: true });
const reason = new Error('from outside');

const headerLengthOf = (file) => latin1(file.subarray(0, 5000)).indexOf('\n--- ') + 49;

function watched(file) {
  return { size: file.length, read: vi.fn(async (offset, length) => file.slice(offset, offset + length)) };
}

describe('inspect', () => {
  test.each([0, 1, 65535, 65536, 65537, 131072, DATA.length])(
    'describes a file of %i bytes, from any source',
    async (length) => {
      for (const [lock, stanzaTypes] of [
        [{ recipients: [first.recipient, KEYS.rsa.line, inTheClear()] }, ['X25519', 'ssh-rsa', 'clear']],
        [{ passphrase: 'x', workFactor: 1 }, ['scrypt']],
      ]) {
        const make = (armor) => encrypt(DATA.subarray(0, length), { ...lock, armor });
        const headerLength = headerLengthOf(await make(false));
        for (const armor of [false, true]) {
          const file = await make(armor);
          for (const source of [file, new Blob([file]), sourceOf(seeded(2).split(file, 50_000))]) {
            const needsPassphrase = 'passphrase' in lock;
            expect(await inspect(source)).toEqual({
              stanzaTypes,
              needsPassphrase,
              armor,
              headerLength,
              plaintextLength: length,
            });
          }
        }
      }
    },
  );

  test('reads only the header where it can, and reports its progress where it cannot', async () => {
    const file = await encrypt(DATA, { recipients: first.recipient });
    const [source, onProgress] = [watched(file), vi.fn()];
    await inspect(source);
    expect(source.read.mock.calls.map((call) => call.slice(0, 2))).toEqual([[0, 4096]]);
    await inspect(sourceOf([file]), { onProgress });
    expect(onProgress).toHaveBeenLastCalledWith(file.length);
  });

  test('finds armor after any amount of whitespace', async () => {
    const armored = latin1(await encrypt('hi', { recipients: first.recipient, armor: true }));
    for (const length of [1, 4090, 5000])
      expect(await inspect(utf8('\n'.repeat(length) + armored))).toMatchObject({ armor: true, plaintextLength: 2 });
  });

  test('refuses what no age file is, and cancels its stream', async () => {
    const file = await encrypt('', { recipients: first.recipient });
    const armored = await encrypt('', { recipients: first.recipient, armor: true });
    for (const [bytes, code] of [
      ...[0, 50, 170, 184, 199].map((length) => [file.subarray(0, length), 'TRUNCATED']),
      [armored.subarray(0, -9), 'TRUNCATED'],
      [DATA, 'MALFORMED'],
    ]) {
      for (const source of [bytes, sourceOf([bytes])]) expectError(await rejection(inspect(source)), code);
    }
    const cancel = vi.fn();
    const error = await rejection(inspect(new ReadableStream({ pull: (stream) => stream.enqueue(DATA), cancel })));
    expect(cancel.mock.calls.map(([reason]) => reason)).toEqual([error]);
    for (const args of [['file.age'], [undefined], [file, { identities: first.identity }]])
      expectError(await rejection(inspect(...args)), 'INVALID_ARGUMENT');
  });

  test("ends with a stream's own error, or its signal", async () => {
    expect(await rejection(inspect(new ReadableStream({ pull: (stream) => stream.error(reason) })))).toBe(reason);
    for (const source of [new ReadableStream(), { size: 999, read: () => new Promise(() => {}) }]) {
      const signal = AbortSignal.timeout(1);
      expect(await rejection(inspect(source, { signal }))).toBe(signal.reason);
    }
  });
});

onEachBackend('rewrap', () => {
  const message = DATA.subarray(0, 70_000);
  const PARTIES = {
    key: [{ recipients: first.recipient }, { identities: first.identity }],
    ssh: [{ recipients: [KEYS.ed25519.line, second.recipient] }, { identities: KEYS.ed25519.plain }],
    hybrid: [{ recipients: hybrid.recipient }, { identities: hybrid.identity }],
    passphrase: [{ passphrase: 'x', workFactor: 2 }, { passphrase: () => 'x' }],
    object: [{ recipients: inTheClear() }, { identities: inTheClear() }],
  };

  test.each([
    ['key', 'ssh'],
    ['key', 'hybrid'],
    ['hybrid', 'passphrase'],
    ['passphrase', 'key'],
    ['ssh', 'object'],
    ['object', 'key'],
  ])('goes from %s to %s, reading only the header', async (from, to) => {
    const [[oldLock, oldKeys], [newLock, newKeys]] = [PARTIES[from], PARTIES[to]];
    const file = await encrypt(message, oldLock);
    const source = watched(file);
    const { header, payloadOffset } = await rewrap(source, { ...oldKeys, to: newLock });
    const rewrapped = concat(header, file.subarray(payloadOffset));
    expect([payloadOffset, header.length, source.read.mock.calls.length]).toEqual([
      headerLengthOf(file),
      headerLengthOf(rewrapped),
      1,
    ]);
    expectBytes(await decrypt(rewrapped, newKeys), message);
    expectError(await rejection(decrypt(rewrapped, oldKeys)), 'WRONG_KEY');
  });

  test("learns an object's labels with another key than the post-quantum file's", async () => {
    const spy = () => ({ wrapFileKey: vi.fn(inTheClear().wrapFileKey) });
    const [writer, weak] = [{ ...spy(), postQuantum: true }, spy()];
    const file = await encrypt('hi', { recipients: [hybrid.recipient, writer] });
    const outcome = await rejection(rewrap(file, { identities: hybrid.identity, to: { recipients: weak } }));
    expect(outcome).toMatchObject({ reason: 'needs-post-quantum' });
    expect(weak.wrapFileKey.mock.calls.map(([key]) => key)).not.toContainEqual(writer.wrapFileKey.mock.calls[0][0]);
  });

  test('refuses a wrong key, a changed header, armor, and weaker keys, before a new recipient sees the file key', async () => {
    const wrapFileKey = vi.fn();
    const file = await encrypt('hi', { recipients: [first.recipient, inTheClear()] });
    const options = {
      identities: [first.identity, hybrid.identity],
      to: { recipients: { wrapFileKey, postQuantum: false } },
    };
    for (const [source, code, cause] of [
      [await encrypt('hi', { recipients: second.recipient }), 'WRONG_KEY'],
      [editHeader(file, 'clear a', 'clear b'), 'AUTH_FAILED'],
      [file.subarray(0, 100), 'TRUNCATED'],
      [await encrypt('hi', { recipients: first.recipient, armor: true }), 'UNSUPPORTED', /armored/],
      [await encrypt('hi', { recipients: hybrid.recipient }), 'INVALID_ARGUMENT', /post-quantum/],
      [
        await encrypt('hi', { recipients: [hybrid.recipient, { ...inTheClear(), postQuantum: true }] }),
        'INVALID_ARGUMENT',
        /post-quantum/,
      ],
      [utf8('plain text, which is no age file'), 'MALFORMED'],
    ])
      expectError(await rejection(rewrap(source, options)), code, cause);
    expect(await rejection(rewrap(file, { ...options, signal: AbortSignal.abort(reason) }))).toBe(reason);
    expect(wrapFileKey).not.toHaveBeenCalled();

    for (const to of [
      undefined,
      second.recipient,
      {},
      { recipients: [] },
      { recipients: second.recipient, armor: true },
    ])
      expectError(await rejection(rewrap(file, { ...options, to })), 'INVALID_ARGUMENT');
    for (const bad of [{ to: options.to }, { ...options, recipients: second.recipient }])
      expectError(await rejection(rewrap(file, bad)), 'INVALID_ARGUMENT');
  });
});
