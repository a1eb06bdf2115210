import {
  DecryptStream,
  decrypt,
  EncryptStream,
  encrypt,
  encryptedSize,
  generateIdentity,
  inspect,
  openSeekable,
  rewrap,
  unlockIdentities,
} from 'snowmelt/age';
import { expect, test, vi } from 'vitest';
import { concat, detach, range, seeded, utf8, withBitFlipped } from '../support/bytes.js';
import { untilMixing } from '../support/events.js';
import { OWN_THREADS, onEachExecutor } from '../support/executors.js';
import { expectBytes, expectError, expectRefusal, rejection } from '../support/expect.js';
import { attempt, through } from '../support/streams.js';

const { identity: identities, recipient: recipients } = generateIdentity();
const hybrid = generateIdentity({ postQuantum: true });
const DATA = seeded(1).bytes(140_000);
const [HEADER, CHUNK] = [184, 65552];

const textOf = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
const bytesOf = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const opening = (file, longest) => attempt(new DecryptStream({ identities }), seeded(2).split(file, longest));

onEachExecutor('age files', defineTests, OWN_THREADS);

function defineTests() {
  test.each([
    ['a recipient', { recipients }, { identities }],
    [
      'post-quantum recipients',
      { recipients: [generateIdentity({ postQuantum: true }).recipient, hybrid.recipient] },
      { identities: [identities, hybrid.identity] },
    ],
    ['a passphrase', { passphrase: 'x', workFactor: 3 }, { identities, passphrase: 'x' }],
  ])('have the promised size and open again, with %s', async (_, lock, keys) => {
    for (const length of [...range(50), 65535, 65536, 65537, 131072]) {
      for (const armor of [false, true]) {
        const file = await encrypt(DATA.subarray(0, length), { ...lock, armor });
        expect(file).toHaveLength(encryptedSize(length, { ...lock, armor }));
        expectBytes(await decrypt(file, keys), DATA.subarray(0, length));
      }
    }
  });

  test('are made from a File, a string or any bytes, and from nothing else', async () => {
    const large = seeded(3).bytes(9_000_000);
    for (const [data, bytes] of [
      [new File([large], 'a'), large],
      ['é🔑', utf8('é🔑')],
      [DATA.buffer, DATA],
      [new Uint32Array(DATA.buffer), DATA],
    ]) {
      expectBytes(await decrypt(new Blob([await encrypt(data, { recipients })]), { identities }), bytes);
    }
    for (const data of [undefined, 7, [1], new Blob([]).stream(), '\ud800', detach(new Uint8Array(1))]) {
      expectError(await rejection(encrypt(data, { recipients })), 'INVALID_ARGUMENT', /^data/);
    }
  });

  test.each([
    ['wiped', (bytes) => bytes.fill(0)],
    ['detached', detach],
  ])('are not changed if the bytes of a call are %s straight after it', async (_, spoil) => {
    /** The event loop is due a turn, so the call waits at its first chance. */
    function callAndSpoil(call, bytes, options) {
      const own = bytes.slice();
      for (const end = Date.now() + 15; Date.now() < end; );
      try {
        return call(own, options);
      } finally {
        spoil(own);
      }
    }
    const many = [...Array(60).fill(generateIdentity().recipient), recipients];
    for (const armor of [false, true]) {
      const file = await callAndSpoil(encrypt, DATA, { recipients: many, armor });
      expectBytes(await callAndSpoil(decrypt, file, { identities }), DATA);
      expect(await callAndSpoil(inspect, file)).toMatchObject({ armor, plaintextLength: DATA.length });
      if (armor) continue;
      const to = { recipients: hybrid.recipient };
      const { header, payloadOffset } = await callAndSpoil(rewrap, file, { identities, to });
      expectBytes(await decrypt(concat(header, file.subarray(payloadOffset)), { identities: hybrid.identity }), DATA);
    }
    const locked = await encrypt(identities, { passphrase: 'x', workFactor: 1 });
    expect(await callAndSpoil(unlockIdentities, locked, { passphrase: 'x' })).toEqual(utf8(identities));
  });

  test('never repeat a share or a nonce', async () => {
    const [a, b] = [await encrypt('', { recipients }), await encrypt('', { recipients })];
    for (const [from, to] of [
      [32, 75],
      [168, 184],
    ])
      expect(a.subarray(from, to)).not.toEqual(b.subarray(from, to));
  });

  test('take 1,024 recipients', async () => {
    const file = await encrypt('hi', { recipients: [...Array(1023).fill(generateIdentity().recipient), recipients] });
    expect(await decrypt(file, { identities })).toEqual(utf8('hi'));
  });

  test('say which kind of key is missing, before any output', async () => {
    const [toKey, toPassphrase] = [
      await encrypt(DATA, { recipients }),
      await encrypt(DATA, { passphrase: 'é', workFactor: 1 }),
    ];
    for (const [file, keys, message] of [
      [toKey, { identities: [hybrid.identity, generateIdentity().identity] }, /None of the identities/],
      [toKey, { passphrase: 'é' }, /needs an identity/],
      [toPassphrase, { identities }, /with a passphrase/],
      ...['é ', 'e\u0301'].map((passphrase) => [toPassphrase, { passphrase }, /passphrase is wrong/]),
    ]) {
      const { bytes, error } = await attempt(new DecryptStream(keys), [file]);
      expectError(error, 'WRONG_KEY', message);
      expect(bytes).toHaveLength(0);
    }
  });

  test('that are cut, changed, reordered or extended give only the whole chunks before the fault', async () => {
    const file = await encrypt(DATA, { recipients });
    async function expectFailure(bytes, codes, intactBytes) {
      const result = await opening(bytes);
      expectError(result.error, codes);
      expectBytes(result.bytes, DATA.subarray(0, 65536 * Math.max(0, Math.floor((intactBytes - HEADER) / CHUNK))));
    }
    for (const at of [...range(HEADER + 16), HEADER + CHUNK, HEADER + 2 * CHUNK])
      await expectFailure(file.subarray(0, at), 'TRUNCATED', at);
    for (const at of [HEADER + 17, HEADER + CHUNK - 1, file.length - 1])
      await expectFailure(file.subarray(0, at), 'AUTH_FAILED', at);
    for (const at of [...range(HEADER + 1), HEADER + CHUNK, file.length - 1]) {
      await expectFailure(
        withBitFlipped(file, 8 * at + (at % 8)),
        at < 168 ? ['MALFORMED', 'WRONG_KEY', 'AUTH_FAILED'] : 'AUTH_FAILED',
        at,
      );
    }
    const [head, first, second, last] = [0, HEADER, HEADER + CHUNK, HEADER + 2 * CHUNK].map((at, i, cuts) =>
      file.subarray(at, cuts[i + 1]),
    );
    await expectFailure(concat(head, second, first, last), 'AUTH_FAILED', 0);
    await expectFailure(concat(head, first, first, second, last), 'AUTH_FAILED', HEADER + CHUNK);
    await expectFailure(concat(head, first, last), 'AUTH_FAILED', HEADER + CHUNK);
    await expectFailure(concat(file, new Uint8Array(1)), 'AUTH_FAILED', HEADER + 2 * CHUNK);
    expect((await opening(withBitFlipped(file, 8 * (HEADER + CHUNK)))).error.message).toMatch(
      `Chunk 1, at byte ${HEADER + CHUNK}`,
    );
  });

  test('open as armor with CRLF or whitespace around it, and give the chunks before a fault in it', async () => {
    const armor = textOf(await encrypt(DATA, { recipients, armor: true }));
    for (const text of [armor.replaceAll('\n', '\r\n'), ` \r\n\t\n  ${armor.trimEnd()}${' '.repeat(99)}\n\n`]) {
      expectBytes(await decrypt(text, { identities }), DATA);
      expectBytes((await opening(bytesOf(text), 200)).bytes, DATA);
    }
    for (const [text, code] of [
      [armor.slice(0, 100_000), 'TRUNCATED'],
      [`${armor.slice(0, 100_000)}*${armor.slice(100_001)}`, 'MALFORMED'],
    ]) {
      const { bytes, error } = await attempt(new DecryptStream({ identities }), [bytesOf(text)]);
      expectError(error, code, /armor/);
      expectBytes(bytes, DATA.subarray(0, 65536));
    }
    expectError(await rejection(openSeekable(bytesOf(armor), { identities })), 'UNSUPPORTED', /armored/);
  });

  test('that PowerShell mangled are refused with that cause', async () => {
    const text = textOf(await encrypt('hi', { recipients }));
    for (const [mangled, cause] of [
      [`\xff\xfe${text.replace(/./gs, '$&\0')}`, /UTF-16.*PowerShell/],
      [text.replaceAll('\n', '\r\n'), /CRLF.*PowerShell/],
      [`\xef\xbb\xbf${text}`, /byte order mark.*PowerShell/],
      ['\xff\xd8\xff\xe0 a JPEG', /does not start with an age header/],
    ]) {
      expectError((await opening(bytesOf(mangled), 3)).error, 'MALFORMED', cause);
      expectError(await rejection(openSeekable(bytesOf(mangled), { identities })), 'MALFORMED', cause);
    }
  });

  test.each([
    ['1,025 stanzas', '-> grease\n\n'.repeat(1025)],
    ['one endless line', `-> ${'a'.repeat(2 ** 22)}`],
    ['one endless body', `-> grease\n${`${'A'.repeat(64)}\n`.repeat(2 ** 16)}`],
  ])('with %s are refused without waiting for the rest', async (_, stanzas) => {
    const writer = new DecryptStream({ identities }).writable.getWriter();
    expectError(await rejection(writer.write(utf8(`age-encryption.org/v1\n${stanzas}`))), 'LIMIT_EXCEEDED');
  });

  test('past maxWorkFactor are refused, and its default is 20', async () => {
    const text = textOf(await encrypt('hi', { passphrase: 'x', workFactor: 2 }));
    const open = (factor, maxWorkFactor) =>
      rejection(decrypt(bytesOf(text.replace(' 2\n', ` ${factor}\n`)), { passphrase: 'x', maxWorkFactor }));
    expect(await open(2, 2)).toBeUndefined();
    expectError(await open(2, 1), 'LIMIT_EXCEEDED', /maxWorkFactor of 1/);
    expectError(await open(21), 'LIMIT_EXCEEDED', /maxWorkFactor of 20/);
    expectError(await open(30, 30), 'LIMIT_EXCEEDED', /memory/);
  });

  test('have a work factor of 18 by default, and timers run meanwhile', async () => {
    const tick = vi.fn();
    const timer = setInterval(tick, 1);
    const file = await through(new EncryptStream({ passphrase: 'x' }), []);
    clearInterval(timer);
    expect(textOf(file)).toMatch(/^-> scrypt \S+ 18$/m);
    expect(tick.mock.calls.length).toBeGreaterThan(5);
  });

  test('stop in the middle of scrypt for a signal or a cancel', async () => {
    const slow = bytesOf(textOf(await encrypt('hi', { passphrase: 'x', workFactor: 2 })).replace(' 2\n', ' 19\n'));
    const reason = new Error('enough');
    const lock = { passphrase: 'x', workFactor: 19 };
    for (const start of [
      (signal) => encrypt('hi', { ...lock, signal }),
      (signal) => decrypt(slow, { passphrase: 'x', signal }),
      (signal) => openSeekable(slow, { passphrase: 'x', signal }),
      (signal) => through(new DecryptStream({ passphrase: 'x', signal }), [slow]),
      (signal) => new EncryptStream({ ...lock, signal }).writable.getWriter().close(),
      (signal) => {
        const { readable, writable } = new EncryptStream(lock);
        signal.addEventListener('abort', () => readable.cancel(reason));
        return writable.getWriter().write(DATA);
      },
    ]) {
      const controller = new AbortController();
      const [mixing, failure] = [untilMixing(), rejection(start(controller.signal))];
      await mixing;
      controller.abort(reason);
      expect(await failure).toBe(reason);
    }
  });

  test('are not begun with options that are missing, clash or are wrong', async () => {
    const passphrase = 'x';
    for (const options of [
      undefined,
      {},
      recipients,
      [recipients],
      { recipient: recipients },
      { recipients, passphrase },
      { recipients: [], passphrase },
      { recipients, workFactor: 5 },
      { recipients, armor: 'yes' },
      ...['', '\ud800', null, utf8('x')].map((bad) => ({ passphrase: bad })),
      ...[0, 31, 1.5, '18'].map((workFactor) => ({ passphrase, workFactor })),
    ]) {
      expectRefusal(() => new EncryptStream(options), 'INVALID_ARGUMENT');
      expectRefusal(() => encryptedSize(1, options), 'INVALID_ARGUMENT');
      expectError(await rejection(encrypt('', options)), 'INVALID_ARGUMENT');
    }
    for (const options of [
      undefined,
      {},
      identities,
      { identity: identities },
      { passphrase: '' },
      { passphrase, maxWorkFactor: Number.NaN },
    ]) {
      expectRefusal(() => new DecryptStream(options), 'INVALID_ARGUMENT');
      expectError(await rejection(decrypt('', options)), 'INVALID_ARGUMENT');
    }
    expectRefusal(() => encryptedSize(-1, { recipients }), 'INVALID_ARGUMENT');
    expectRefusal(() => encryptedSize(2 ** 53 - 1, { recipients }), 'LIMIT_EXCEEDED');
  });
}
