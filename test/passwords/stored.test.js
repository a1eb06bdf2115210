// hashPassword, verifyPassword and needsRehash. test/package/password-libraries.test.js has other libraries' strings.
import { hashPassword, needsRehash, verifyPassword } from 'snowmelt/kdf';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Workspace } from '../../src/engine/workspace.js';
import { onEachBackend } from '../support/backends.js';
import { range, seeded, utf8 } from '../support/bytes.js';
import { expectError, expectRefusal, rejection } from '../support/expect.js';
import { oracle, oracleTest } from '../support/outside.js';

const CHEAP = { memoryKiB: 16, passes: 2, lanes: 2 };
/** From the reference code's tests, for the password "password". */
const SAMPLE = '$argon2id$v=19$m=256,t=2,p=2$c29tZXNhbHQ$bQk8UB/VmZZF4Oo79iDXuL5/0ttZwg2f/5U52iv1cDc';
const OLDEST = '$argon2i$m=256,t=2,p=1$c29tZXNhbHQ$/U3YPXYsSb3q9XxHvc0MLxur+GP960kN9j7emXX8zwY';
const secret = seeded(1).bytes(32);

const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
const base64Of = (bytes) => btoa(String.fromCharCode(...bytes)).replace(/=+$/, '');

afterEach(() => vi.restoreAllMocks());

/** Both calls refuse it alike, before any work, and with no word of it in the message. */
async function expectUnread(stored, code, cause) {
  const work = vi.spyOn(Workspace.prototype, 'setSteps');
  const error = await rejection(verifyPassword(stored, 'password'));
  expectError(error, code, cause);
  expect(error.message).not.toMatch(/c29t|bQk8|hunter2/);
  expectRefusal(() => needsRehash(stored), code, cause);
  expect(work).not.toHaveBeenCalled();
}

onEachBackend('a stored password', () => {
  test('verifies only with the right password', async () => {
    for (const stored of [SAMPLE, OLDEST]) {
      const passwords = ['password', utf8('password'), 'Password', 'password ', 'password\0', ''];
      const results = await Promise.all(passwords.map((password) => verifyPassword(stored, password)));
      expect(results).toEqual([true, true, false, false, false, false]);
    }
  });

  oracleTest('pyca.argon2id')(
    "holds OpenSSL's Argon2id of the password and the secret, which it then needs",
    async () => {
      const stored = await hashPassword('cafe\u0301', { ...CHEAP, secret });
      const [, salt, hash] = /^\$argon2id\$v=19\$m=16,t=2,p=2\$([\w+/]{22})\$([\w+/]{43})$/.exec(stored);
      const inputs = [utf8('cafe\u0301'), bytesOf(salt), secret, new Uint8Array(0)];
      expect([bytesOf(hash)]).toEqual(await oracle('pyca.argon2id', [[...inputs, 32, 16, 2, 2]]));
      const tries = [
        ['cafe\u0301', secret],
        ['caf\u00e9', secret],
        ['cafe\u0301', secret.subarray(1)],
        ['cafe\u0301', undefined],
      ];
      const results = await Promise.all(
        tries.map(([password, secret]) => verifyPassword(stored, password, { secret })),
      );
      expect(results).toEqual([true, false, false, false]);
    },
  );

  test('is compared in every byte of its hash', async () => {
    const stored = await hashPassword('x', CHEAP);
    const at = stored.lastIndexOf('$') + 1;
    for (const i of range(32)) {
      const hash = bytesOf(stored.slice(at));
      hash[i] ^= 1 << (i % 8);
      expect(await verifyPassword(stored.slice(0, at) + base64Of(hash), 'x')).toBe(false);
    }
  });
});

describe('hashPassword', () => {
  test("has RFC 9106's second choice as its default, and a new salt each time", async () => {
    const stored = await hashPassword('x');
    expect(stored).toMatch(/^\$argon2id\$v=19\$m=65536,t=3,p=4\$[\w+/]{22}\$[\w+/]{43}$/);
    expect(needsRehash(stored)).toBe(false);
    const salts = await Promise.all(range(20).map(async () => (await hashPassword('x', CHEAP)).split('$')[4]));
    expect(new Set(salts).size).toBe(20);
  });

  test('rejects, and never throws, a bad password, cost or secret', async () => {
    for (const password of [undefined, null, 1234, { length: 3 }, ['x'], '\ud800'])
      expectError(await rejection(hashPassword(password, CHEAP)), 'INVALID_ARGUMENT', /^password/);
    for (const [name, value] of [
      ['memoryKiB', 15],
      ['memoryKiB', '65536'],
      ['passes', 0],
      ['lanes', null],
      ['secret', 'text'],
      ['secret', new Uint8Array(0)],
      ['salt', secret],
      ['aad', secret],
      ['memoryCost', 19456],
    ]) {
      expectError(
        await rejection(hashPassword('x', { ...CHEAP, [name]: value })),
        'INVALID_ARGUMENT',
        new RegExp(name),
      );
    }
  });
});

describe.each([
  ['hashPassword', (password, options) => hashPassword(password, { memoryKiB: 256, passes: 2, ...options })],
  ['verifyPassword', (password, options) => verifyPassword(SAMPLE, password, options)],
])('%s', (_, call) => {
  test('stops for its signal, before it starts or while it runs', async () => {
    expect(await rejection(call('x', { signal: AbortSignal.abort('early') }))).toBe('early');
    const controller = new AbortController();
    const onProgress = () => controller.abort('late');
    expect(await rejection(call('x', { signal: controller.signal, onProgress }))).toBe('late');
  });

  test('is not changed by a caller who wipes the password at once', async () => {
    const password = utf8('password');
    const pending = call(password);
    password.fill(0);
    const result = await pending;
    expect(typeof result === 'string' ? await verifyPassword(result, 'password') : result).toBe(true);
  });
});

describe('verifyPassword', () => {
  test.each([
    ['in the order of npm argon2 0.45.0', 'm=256,p=2,t=2'],
    ['in the order of AdonisJS', 't=2,m=256,p=2'],
    ['with the name of a secret', 'm=256,t=2,p=2,keyid=AQID'],
    ['with empty associated data', 'data=,m=256,t=2,p=2'],
  ])('reads parameters %s', async (_, parameters) => {
    const stored = SAMPLE.replace('m=256,t=2,p=2', parameters);
    expect([
      await verifyPassword(stored, 'password'),
      needsRehash(stored, { memoryKiB: 256, passes: 2, lanes: 2 }),
    ]).toEqual([true, false]);
  });

  test('takes a string with no version as version 16', async () => {
    const forms = [OLDEST.replace('$m', '$v=16$m'), OLDEST.replace('$m', '$v=19$m'), SAMPLE.replace('$v=19', '')];
    expect(await Promise.all(forms.map((stored) => verifyPassword(stored, 'password')))).toEqual([true, false, false]);
  });

  test('refuses costs past its bounds before any work, and takes those at its bounds', async () => {
    const work = vi.spyOn(Workspace.prototype, 'setSteps');
    for (const [stored, options, cause] of [
      [SAMPLE.replace('m=256', 'm=1048577'), undefined, /1048577 KiB .* maxMemoryKiB is 1048576/],
      [SAMPLE.replace('t=2', 't=65'), undefined, /65 passes.* maxPasses is 64/],
      [SAMPLE.replace('t=2', 't=4294967295'), undefined, /maxPasses/],
      [SAMPLE, { maxMemoryKiB: 255 }, /maxMemoryKiB/],
      [SAMPLE, { maxPasses: 1 }, /maxPasses/],
      [SAMPLE.replace('m=256', 'm=4194304'), { maxMemoryKiB: 2 ** 32 - 1 }, /limit is 2048 MiB/],
    ]) {
      expectError(await rejection(verifyPassword(stored, 'password', options)), 'LIMIT_EXCEEDED', cause);
    }
    expect(work).not.toHaveBeenCalled();
    expect(await verifyPassword(SAMPLE, 'password', { maxMemoryKiB: 256, maxPasses: 2 })).toBe(true);
    expect(await verifyPassword(SAMPLE.replace('t=2', 't=64'), 'password')).toBe(false);
  });

  test('never takes a bound that is no number as no bound', async () => {
    for (const bad of [Number.NaN, '64', null, 0, -1]) {
      for (const name of ['maxMemoryKiB', 'maxPasses'])
        expectError(
          await rejection(verifyPassword(SAMPLE, 'x', { [name]: bad })),
          'INVALID_ARGUMENT',
          new RegExp(name),
        );
    }
  });
});

describe('a string that cannot be read', () => {
  test.each([
    ['', /does not begin/],
    ['hunter2', /before the password/],
    [SAMPLE.slice(1), /does not begin/],
    [SAMPLE.replace('2id', '2x'), /does not begin/],
    [SAMPLE.toUpperCase(), /does not begin/],
    [`"${SAMPLE}"`, /does not begin/],
    [`${SAMPLE}\n`, /line end/],
    [SAMPLE.padEnd(128), /CHAR column/],
    [`${SAMPLE}\0x`, /hash is cut short, or is not standard base64/],
    [`${SAMPLE}$`, /does not end/],
    [SAMPLE.slice(0, SAMPLE.lastIndexOf('$')), /does not end/],
    [SAMPLE.slice(0, SAMPLE.lastIndexOf('$') + 1), /hash has under 12 bytes/],
    [SAMPLE.replace(/[^$]*$/, base64Of(secret.subarray(0, 11))), /hash has under 12 bytes/],
    [SAMPLE.replace('c29tZXNhbHQ', 'c29tZXNhbA'), /salt has under 8 bytes/],
    [`${SAMPLE}=`, /without padding/],
    [SAMPLE.replaceAll('/', '_'), /standard base64/],
    [SAMPLE.replace(/c$/, 'd'), /hash is cut short, or is not standard base64/],
    ...['v=18', 'v=019', 'v=0x13', 'v='].map((version) => [SAMPLE.replace('v=19', version), /version/]),
    ...['0256', '+256', '-256', '2e3', '256.0', '', '15', '4294967296'].map((m) => [
      SAMPLE.replace('256', m),
      /needs m/,
    ]),
    [SAMPLE.replace('t=2', 't=0'), /needs t/],
    [SAMPLE.replace('p=2', 'p=0'), /needs p/],
    [SAMPLE.replace(',p=2', ''), /needs p/],
    [SAMPLE.replace('p=2', 'p=2,t=2'), /has t twice/],
    [SAMPLE.replace('p=2', 'p=2,x=1'), /does not have/],
    [SAMPLE.replace('p=2', 'p=2,'), /does not have/],
    [SAMPLE.replace('p=2', 'p=2,data=A'), /data is cut short, or is not standard base64/],
    [SAMPLE.replace('p=2', 'p=2,keyid=*'), /keyid is cut short, or is not standard base64/],
  ])('is damaged: %j', (stored, cause) => expectUnread(stored, 'MALFORMED', cause));

  test.each([
    ...['2a', '2b', '2y'].map((id) => [`$${id}$10$hunter2`, /with bcrypt/]),
    ['bcrypt_sha256$$2b$12$hunter2', /with bcrypt/],
    ['{bcrypt}$2a$10$hunter2', /with bcrypt/],
    ...['$7$C6', '$scrypt$ln=16,r=8,p=1$', 'scrypt:32768:8:1$'].map((start) => [`${start}hunter2`, /with scrypt/]),
    ...['pbkdf2_sha256$600000$', '$pbkdf2-sha256$29000$'].map((start) => [`${start}hunter2`, /with PBKDF2/]),
    ['$y$j9T$hunter2', /with yescrypt/],
    ['$6$hunter2', /with SHA-crypt/],
    ['$1$hunter2', /with MD5-crypt/],
    ['$P$Bhunter2', /with phpass/],
    ['$hunter2$x', /with another scheme/],
    ...['argon2', '{argon2}', '{ARGON2}'].map((prefix) => [prefix + SAMPLE, /has a prefix/]),
  ])("is another scheme's, which is named: %j", (stored, name) => expectUnread(stored, 'UNSUPPORTED', name));

  test('is no string, as for a user who has no password', async () => {
    for (const stored of [undefined, null, utf8(SAMPLE), Promise.resolve(SAMPLE)])
      await expectUnread(stored, 'INVALID_ARGUMENT', /^stored/);
  });

  test('is past 65,536 characters', () =>
    expectUnread(SAMPLE.padEnd(65_537, 'A'), 'LIMIT_EXCEEDED', /65536 characters/));
});

test('needsRehash is true if the type, the version or any cost differs, up or down', () => {
  const costs = { memoryKiB: 256, passes: 2, lanes: 2 };
  expect(needsRehash(SAMPLE, costs)).toBe(false);
  for (const [from, to] of [
    ['2id', '2i'],
    ['2id', '2d'],
    ['v=19', 'v=16'],
    ['$v=19', ''],
    ['256', '255'],
    ['256', '257'],
    ['t=2', 't=1'],
    ['t=2', 't=99'],
    ['p=2', 'p=1'],
  ])
    expect(needsRehash(SAMPLE.replace(from, to), costs), to).toBe(true);
  expect(needsRehash(SAMPLE)).toBe(true);
  for (const options of [{ passes: 0 }, { secret }, { timeCost: 3 }])
    expectRefusal(() => needsRehash(SAMPLE, options), 'INVALID_ARGUMENT');
});

test('a mutated string gives false or a SnowmeltError, or true only for the same parameters and hash', async () => {
  const random = seeded(2);
  const good = '$argon2id$v=19$m=16,t=2,p=2$c29tZXNhbHQ$IYMt6pr/8rfr/Gwq2j8Z9A';
  const pieces = [...'$,=0129mtpvAa+/ \n\0é', 'v=16$', 'v=19$', ',t=2', 'argon2i', '$m=16,t=2,p=2'];
  const swapParameters = (text) => text.replace(/([mtp]=\d+),([mtp]=\d+)/, '$2,$1');
  function mutate(text) {
    const [at, length] = [random.below(text.length + 1), random.pick([1, 1, 1, 2, 5, 99])];
    return random.pick([
      () => text.slice(0, at) + text.slice(at + length),
      () => text.slice(0, at) + random.pick(pieces) + text.slice(at),
      () => text.slice(0, at) + random.pick(pieces) + text.slice(at + 1),
      () => text.slice(0, at + length) + text.slice(at),
      () => swapParameters(text),
    ])();
  }
  const meaningOf = (text) =>
    text
      .replace(/\0+$/, '')
      .split('$')
      .map((field) => field.split(',').sort());
  const outcomes = new Set();
  for (const _ of range(3000)) {
    const stored = range(1 + random.below(3)).reduce(mutate, good);
    const outcome = await verifyPassword(stored, 'password', { maxMemoryKiB: 200, maxPasses: 30 }).catch((error) => {
      expectError(error, ['MALFORMED', 'UNSUPPORTED', 'LIMIT_EXCEEDED']);
      return error.code;
    });
    if (outcome === true) expect(meaningOf(stored)).toEqual(meaningOf(good));
    outcomes.add(outcome);
  }
  expect(outcomes).toEqual(new Set([true, false, 'MALFORMED', 'UNSUPPORTED', 'LIMIT_EXCEEDED']));
});
