import * as sha3 from 'snowmelt/sha3';
import { describe, expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { atOffset, concat, detach, hex, range, seeded, toHex, utf8 } from '../support/bytes.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { answered, vectorTest } from '../support/outside.js';
import { rspCases } from '../support/rsp.js';

const { sha3_256, shake128 } = sha3;

/** Past two blocks, then around each rate's longest piece of a batch, and a piece of one long message. */
const LENGTHS = [
  ...range(340),
  ...[7616, 7632, 7696, 7704, 7728, 16_384].flatMap((size) => [size - 1, size, size + 1, 2 * size]),
  70_001,
];

describe.each(Object.keys(sha3))('%s', (name) => {
  const isShake = name.startsWith('shake');
  const lengthOf = (length) => (isShake ? [length] : []);
  const OUTPUT_BYTES = isShake ? 400 : Number(name.slice(-3)) / 8;
  const fromOpenSsl = (seed, lengths, outputBytes) =>
    answered(
      'openssl.hash',
      () => lengths.map(seeded(seed).bytes).map((data) => ({ data })),
      ({ data }) => [utf8(name.replace('_', '-')), data, outputBytes],
    );
  const cases = fromOpenSsl(1, LENGTHS, OUTPUT_BYTES);
  const longOutputs = fromOpenSsl(2, [0, 200, 5000], 40_000);
  const { hash, hashMany, create } = sha3[name];

  onEachBackend('hashing', () => {
    vectorTest("passes NIST's vectors, singly and in batches", async () => {
      const files = ['ShortMsg', 'LongMsg.trimmed', ...(isShake ? ['VariableOut'] : [])];
      for (const file of files) {
        const vectors = (await rspCases(`sha3/${name.toUpperCase()}${file}.rsp`)).map(({ Len, Msg, MD, Output }) => ({
          data: hex(Len === '0' ? '' : Msg),
          expected: hex(MD ?? Output),
        }));
        expect(vectors.length).toBeGreaterThanOrEqual(10);
        const longest = Math.max(...vectors.map(({ expected }) => expected.length));
        const batch = hashMany(
          vectors.map(({ data }) => data),
          ...lengthOf(longest),
        );
        for (const [i, { data, expected }] of vectors.entries()) {
          expectBytes(hash(data, ...lengthOf(expected.length)), expected);
          expectBytes(batch[i].subarray(0, expected.length), expected);
        }
      }
    });

    test('agrees with OpenSSL at every length, whole and in any split', async () => {
      const random = seeded(3);
      for (const { data, expected } of await cases()) {
        expectBytes(hash(atOffset(data, random.below(16)), ...lengthOf(OUTPUT_BYTES)), expected);
        const state = random.split(data).reduce((state, piece) => state.update(piece), create());
        const output = isShake ? random.split(expected).map(({ length }) => state.squeeze(length)) : state.digest();
        expectBytes(concat(output), expected);
      }
    });

    test('hashes lists of any size and any mix of lengths, in order', async () => {
      const [random, all] = [seeded(4), await cases()];
      for (const count of [...range(20), 100, 600]) {
        const picked = range(count).map(() => random.pick(random.below(2) ? all : all.slice(340)));
        const length = isShake ? random.below(OUTPUT_BYTES) : OUTPUT_BYTES;
        expect(
          hashMany(
            picked.map(({ data }) => data),
            ...lengthOf(length),
          ).map(toHex),
        ).toEqual(picked.map(({ expected }) => toHex(expected.subarray(0, length))));
      }
    });

    if (!isShake) return;

    test('gives output longer than the window', async () => {
      const all = await longOutputs();
      const batch = hashMany(
        all.map(({ data }) => data),
        40_000,
      );
      for (const [i, { data, expected }] of all.entries()) {
        for (const output of [hash(data, 40_000), create().update(data).squeeze(40_000), batch[i]])
          expectBytes(output, expected);
      }
    });
  });
});

onEachBackend('a hash in progress', () => {
  test('is destroyed by digest, destroy and dispose', () => {
    for (const end of ['digest', 'destroy', Symbol.dispose]) {
      const state = sha3_256.create();
      state[end]();
      expectRefusal(() => state.update(new Uint8Array(0)), 'DESTROYED');
      expectRefusal(() => state.digest(), 'DESTROYED');
    }
    const shake = shake128.create();
    shake.squeeze(1);
    shake.destroy();
    expectRefusal(() => shake.squeeze(0), 'DESTROYED');
    expectRefusal(() => shake.update(new Uint8Array(0)), 'DESTROYED');
  });

  test('refuses input after output, and a bad length, and goes on unharmed', () => {
    const shake = shake128.create();
    for (const length of [-1, 0.5, Number.NaN, 2 ** 53, '8', undefined]) {
      expectRefusal(() => shake.squeeze(length), 'INVALID_ARGUMENT', /length/);
      expectRefusal(() => shake128.hash(new Uint8Array(1), length), 'INVALID_ARGUMENT', /length/);
      expectRefusal(() => shake128.hashMany([], length), 'INVALID_ARGUMENT', /length/);
    }
    const first = shake.update(new Uint8Array(0)).squeeze(4);
    expectRefusal(() => shake.update(new Uint8Array(1)), 'INVALID_ARGUMENT', /squeeze/);
    expect(toHex(concat(first, shake.squeeze(4)))).toBe('7f9c2ba4e88f827d');
  });

  test('refuses a list that is not an array of bytes', () => {
    const first = new Uint8Array(9);
    const detaching = Object.defineProperty([first], 1, { get: () => detach(first) && new Uint8Array(1) });
    for (const list of [new Uint8Array(2), 'ab', undefined, ['a'], new Array(2), detaching]) {
      expectRefusal(() => sha3_256.hashMany(list), 'INVALID_ARGUMENT');
    }
  });
});
