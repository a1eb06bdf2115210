// Stored passwords, both ways with four other libraries; and the recipe for logins.
import { hashPassword, needsRehash, verifyPassword } from 'snowmelt/kdf';
import { describe, expect, test } from 'vitest';
import { seeded, utf8 } from '../support/bytes.js';
import { importExampleWith, requireConsumer, requirePeer, writeExamples } from '../support/examples.js';
import { expectError, rejection } from '../support/expect.js';
import { oracle, oracleTest } from '../support/outside.js';

const [sodium, sodiumNative, rust] = ['libsodium-wrappers-sumo', 'sodium-native', '@node-rs/argon2'].map(requirePeer);
// Version 0.44, because the prebuilt addon of 0.45 crashes Node 20.
const npmArgon2 = requireConsumer('argon2');
await sodium.ready;
writeExamples();

const PASSWORD = 'cafe\u0301 \u{1f511} ';
const secret = Buffer.from(seeded(1).bytes(20));
const TYPES = [0, 1, 2];
const COSTS = { memoryCost: 100, timeCost: 2, parallelism: 3 };

/** What a program stores if it takes the whole of libsodium's buffer. */
function withSodiumNative() {
  const buffer = Buffer.alloc(sodiumNative.crypto_pwhash_STRBYTES);
  sodiumNative.crypto_pwhash_str(buffer, Buffer.from(PASSWORD), 2, 100 * 1024);
  return buffer.toString();
}

/** Each writes a list of strings, with its defaults too, and says whether a password is right. */
const LIBRARIES = {
  libsodium: {
    write: () => [sodium.crypto_pwhash_str(PASSWORD, 2, 64 * 2 ** 20), withSodiumNative()],
    verify: (stored, password) => sodium.crypto_pwhash_str_verify(stored, password),
  },
  "npm's argon2": {
    write: () => [
      npmArgon2.hash(PASSWORD),
      npmArgon2.hash(PASSWORD, { ...COSTS, associatedData: secret, hashLength: 12, salt: Buffer.alloc(99, 1) }),
      npmArgon2.hash(PASSWORD, { memoryCost: 2400, timeCost: 1, parallelism: 300, hashLength: 200 }),
      ...TYPES.flatMap((type) => [16, 19].map((version) => npmArgon2.hash(PASSWORD, { ...COSTS, type, version }))),
    ],
    verify: npmArgon2.verify,
    writeWithSecret: () => npmArgon2.hash(PASSWORD, { ...COSTS, secret }),
  },
  '@node-rs/argon2': {
    write: () => [
      rust.hash(PASSWORD),
      ...TYPES.flatMap((algorithm) => [0, 1].map((version) => rust.hash(PASSWORD, { ...COSTS, algorithm, version }))),
    ],
    verify: rust.verify,
    writeWithSecret: () => rust.hash(PASSWORD, { ...COSTS, secret }),
  },
  'argon2-cffi': {
    async write() {
      const cases = [[2, 32, 65536, 3, 4], ...TYPES.map((type) => [type, 16, 100, 2, 3])];
      const strings = await oracle(
        'pycffi.hash',
        cases.map((numbers) => [utf8(PASSWORD), ...numbers]),
      );
      return strings.map((bytes) => new TextDecoder().decode(bytes));
    },
    verify: async (stored, password) => (await oracle('pycffi.verify', [[utf8(stored), utf8(password)]]))[0][0] === 1,
  },
};

describe.each(Object.entries(LIBRARIES))('%s', (_, { write, verify, writeWithSecret }) => {
  oracleTest('pycffi')('writes strings that we verify', async () => {
    for (const stored of await Promise.all(await write()))
      expect([await verifyPassword(stored, PASSWORD), await verifyPassword(stored, 'wrong')], stored).toEqual([
        true,
        false,
      ]);
  });

  oracleTest('pycffi')('verifies ours', async () => {
    for (const costs of [undefined, { memoryKiB: 19456, passes: 2, lanes: 1 }]) {
      const stored = await hashPassword(PASSWORD, costs);
      expect([await verify(stored, PASSWORD), await verify(stored, 'wrong')]).toEqual([true, false]);
    }
  });

  if (writeWithSecret === undefined) return;
  test('agrees with us on a secret', async () => {
    expect(await verifyPassword(await writeWithSecret(), PASSWORD, { secret })).toBe(true);
    expect(await verify(await hashPassword(PASSWORD, { memoryKiB: 64, secret }), PASSWORD, { secret })).toBe(true);
  });
});

test("a string from npm's argon2 0.45.0, which wrote its parameters in another order, verifies", async () => {
  expect(
    await verifyPassword(
      '$argon2id$v=19$m=64,p=3,t=2$/1igE7MqcG8v4Y96ZUXvKA$Nl6wabAhHse2qOBfnxERFbzXpvhkF9I4MoydW4mewo0',
      'password',
    ),
  ).toBe(true);
});

test("npm's argon2 has our defaults", async () => {
  expect([needsRehash(await npmArgon2.hash('x')), npmArgon2.needsRehash(await hashPassword('x'))]).toEqual([
    false,
    false,
  ]);
});

describe('the recipe for logins', async () => {
  const { signUp, logIn } = await importExampleWith('function logIn');
  const old = await npmArgon2.hash(PASSWORD, { ...COSTS, type: 1, version: 16 });

  function table(entries) {
    const rows = new Map(Object.entries(entries));
    return {
      rows,
      add: async (name, stored) => rows.set(name, stored),
      hashOf: async (name) => rows.get(name),
      replaceHash: async (name, before, after) => rows.get(name) === before && rows.set(name, after),
    };
  }

  test('lets in a user who signed up, with the right password only, and keeps a hash that is current', async () => {
    const users = table({});
    await signUp(users, 'ada', PASSWORD);
    const stored = users.rows.get('ada');
    expect(await npmArgon2.verify(stored, PASSWORD)).toBe(true);
    expect([await logIn(users, 'ada', PASSWORD), await logIn(users, 'ada', 'wrong')]).toEqual([true, false]);
    expect(users.rows.get('ada')).toBe(stored);
  });

  test('upgrades an old hash after the right password, and never after a wrong one', async () => {
    const users = table({ ada: old });
    expect([await logIn(users, 'ada', 'wrong'), users.rows.get('ada')]).toEqual([false, old]);
    expect(await logIn(users, 'ada', PASSWORD)).toBe(true);
    expect(users.rows.get('ada')).toMatch(/^\$argon2id\$v=19\$m=65536,t=3,p=4\$/);
    expect(await npmArgon2.verify(users.rows.get('ada'), PASSWORD)).toBe(true);
  });

  test('does not undo a change of password that came during the upgrade', async () => {
    const users = table({ ada: old });
    const pending = logIn(users, 'ada', PASSWORD);
    users.rows.set('ada', 'changed');
    expect([await pending, users.rows.get('ada')]).toEqual([true, 'changed']);
  });

  test('hashes for an unknown user too, or one with no password, and refuses the same bad input', async () => {
    const users = table({ ada: old, bob: null });
    for (const name of ['eve', 'bob']) expect(await logIn(users, name, '')).toBe(false);
    // Only verifyPassword looks at the password.
    for (const name of ['ada', 'eve', 'bob'])
      expectError(await rejection(logIn(users, name, {})), 'INVALID_ARGUMENT', /^password/);
  });

  test('fails, and lets nobody in, if the stored hash is damaged', async () => {
    expectError(await rejection(logIn(table({ ada: old.slice(0, 40) }), 'ada', PASSWORD)), 'MALFORMED');
  });
});
