import { blake2b } from 'snowmelt/blake2';
import { expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { atOffset, hex, seeded, toHex } from '../support/bytes.js';
import { LENGTHS } from '../support/catalogue.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { answered, oracleTest, vectorJson, vectorTest } from '../support/outside.js';

const nothing = new Uint8Array(0);

const cases = answered(
  'sodium.blake2b',
  (random = seeded(1)) =>
    LENGTHS.map((length) => {
      const maybe = (size) => (random.below(2) ? random.bytes(size) : undefined);
      const options = { key: maybe(1 + random.below(64)), salt: maybe(16), personalization: maybe(16) };
      return { data: random.bytes(length), length: 1 + random.below(64), options };
    }),
  ({ data, length, options: { key = nothing, salt = nothing, personalization = nothing } }) => [
    data,
    length,
    key,
    salt,
    personalization,
  ],
);

onEachBackend('BLAKE2b', () => {
  vectorTest("passes RFC 7693's example, and its authors' cases with and without a key", async () => {
    const vectors = [await vectorJson('blake2b/rfc7693.json'), await vectorJson('blake2b/kat.json')]
      .flatMap(Object.values)
      .flat();
    expect(vectors).toHaveLength(513);
    for (const { input, key, output } of vectors)
      expect(toHex(blake2b.hash(hex(input), 64, { key: key && hex(key) }))).toBe(output);
  });

  oracleTest('sodium.blake2b')(
    'agrees with libsodium at every length, with any parameters, offset and split',
    async () => {
      const random = seeded(2);
      for (const { data, length, options, expected } of await cases()) {
        expectBytes(blake2b.hash(atOffset(data, random.below(16)), length, options), expected);
        if (random.below(4) > 0 && data.length % 128 > 0) continue;
        const state = blake2b.create(length, options);
        for (const piece of random.split(data)) state.update(piece);
        expectBytes(state.update(nothing).digest(), expected);
      }
    },
  );

  test('copies its parameters, which may be buffers', () => {
    const options = { key: seeded(1).bytes(64), salt: seeded(2).bytes(16), personalization: seeded(3).bytes(16) };
    const expected = blake2b.hash(nothing, 32, options);
    const state = blake2b.create(
      32,
      Object.fromEntries(Object.entries(options).map(([name, { buffer }]) => [name, buffer])),
    );
    for (const bytes of Object.values(options)) bytes.fill(0);
    expectBytes(state.digest(), expected);
  });

  test('refuses lengths and parameters that are out of range', () => {
    for (const begin of [blake2b.create, (...rest) => blake2b.hash(nothing, ...rest)]) {
      for (const length of [undefined, 0, 65, 1.5, '32', {}])
        expectRefusal(() => begin(length), 'INVALID_ARGUMENT', /^length/);
      for (const name of ['key', 'salt', 'personalization']) {
        for (const bad of [new Uint8Array(65), new Uint16Array(8), 'sixteen letters.', null])
          expectRefusal(() => begin(32, { [name]: bad }), 'INVALID_ARGUMENT', new RegExp(`^${name}`));
      }
      expectRefusal(() => begin(32, { salt: new Uint8Array(8) }), 'INVALID_ARGUMENT', /16 bytes/);
    }
  });
});
