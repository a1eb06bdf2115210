import { aesSiv } from 'snowmelt/aes';
import { expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { atOffset, detach, hex, range, seeded, toHex, withBitFlipped } from '../support/bytes.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { answered, oracleTest, vectorJson, vectorTest } from '../support/outside.js';

/** The last 16 bytes are changed before the MAC, and may lie across two pieces. */
const LONG = [2047, 2048, 2049, ...[-1, 0, 1, 15, 16, 17].map((extra) => 16_384 + extra), 50_001];

const casesFrom = (outside, seed) =>
  answered(
    outside,
    (random = seeded(seed)) => {
      const strings = (count) =>
        range(count).map(() => random.bytes(random.pick([0, 15, 16, 17, 32, random.below(99)])));
      return [
        ...[...range(200), ...LONG].map((length) => [length, strings(random.below(4))]),
        [9, strings(126)],
        [9, [random.bytes(16_390), random.bytes(2049)]],
      ].map(([length, aad]) => ({ key: random.bytes(random.pick([32, 48, 64])), data: random.bytes(length), aad }));
    },
    ({ key, data, aad }) => [key, data, ...aad],
  );

const OUTSIDE = ['pyca.aesSiv', 'noble.aesSiv'].map((name, seed) => [name, casesFrom(name, seed)]);
const [key, first, second] = [64, 5, 7].map(seeded(3).bytes);

onEachBackend('aesSiv', () => {
  vectorTest("passes RFC 5297's vectors", async () => {
    const { cases } = await vectorJson('aes-siv/rfc5297.json');
    expect(cases).toHaveLength(2);
    for (const { key, aad, plaintext, sealed } of cases) {
      expectBytes(aesSiv.seal(hex(key), hex(plaintext), { aad: aad.map(hex) }), hex(sealed));
      expectBytes(aesSiv.open(hex(key), hex(sealed), { aad: aad.map(hex) }), hex(plaintext));
    }
  });

  oracleTest('pyca').each(OUTSIDE)(
    'agrees with %s on every length, and on lists of aad, apart and in place',
    async (_, cases) => {
      const random = seeded(4);
      for (const { key, data, aad, expected } of await cases()) {
        const buffer = atOffset(expected, random.below(16));
        expectBytes(aesSiv.open(key, buffer, { aad, out: random.pick([undefined, buffer]) }), data, 'opened');
        buffer.set(data);
        const out = random.pick([undefined, buffer]);
        expectBytes(aesSiv.seal(key, buffer.subarray(0, data.length), { aad, out }), expected, 'sealed');
      }
    },
  );

  test('takes one string as a list of one, and none as the empty list', () => {
    const sealedWith = (aad) => toHex(aesSiv.seal(key, first, { aad }));
    expect([sealedWith(first), sealedWith(undefined)]).toEqual([sealedWith([first]), sealedWith([])]);
    const none = new Uint8Array(0);
    const lists = [[], [none], [none, none], [first], [first, none], [first, second], [second, first]];
    expect(new Set(lists.map(sealedWith)).size).toBe(lists.length);
  });

  test('refuses any flipped bit of the message, the key or the aad, and any cut', () => {
    const parts = { key, aad: first, sealed: aesSiv.seal(key, second, { aad: first }) };
    for (const [name, bytes] of Object.entries(parts)) {
      for (const bit of range(8 * bytes.length)) {
        const bad = { ...parts, [name]: withBitFlipped(bytes, bit) };
        expectRefusal(() => aesSiv.open(bad.key, bad.sealed, { aad: bad.aad }), 'AUTH_FAILED');
      }
    }
    for (const length of range(parts.sealed.length))
      expectRefusal(() => aesSiv.open(key, parts.sealed.subarray(0, length), { aad: first }), 'AUTH_FAILED');
  });

  test.each([1, 2048, 2049, 20_000])('leaves no plaintext and loses no input when %i bytes fail to open', (length) => {
    const forged = withBitFlipped(aesSiv.seal(key, new Uint8Array(length).fill(7)), 8 * (15 + length));
    const [out, input] = [new Uint8Array(length), atOffset(forged, 8)];
    for (const target of [out, input, input.subarray(16), new Uint8Array(input.buffer)]) {
      expectRefusal(() => aesSiv.open(key, input, { out: target }), 'AUTH_FAILED');
      expectBytes(input, forged, 'input');
    }
    expect(out.some(Boolean)).toBe(false);
  });
});

test('aesSiv refuses 127 strings before anything is written', () => {
  const out = new Uint8Array(40);
  for (const aad of [Array(127).fill(first), new Array(2 ** 32 - 1)]) {
    for (const call of [aesSiv.seal, aesSiv.open])
      expectRefusal(() => call(key, key.subarray(0, 20), { aad, out }), 'LIMIT_EXCEEDED', /126 strings/);
  }
  expect(out.some(Boolean)).toBe(false);
});

test('aesSiv never drops a string that is not bytes, or that a later getter detached', () => {
  for (const aad of ['text', ['text'], [first, undefined], new Array(1), [1, 2], [[first]], null, new Set([first])])
    expectRefusal(() => aesSiv.seal(key, second, { aad }), 'INVALID_ARGUMENT', /aad must be/);
  const aad = Object.defineProperty([first.slice()], 1, { get: () => detach(aad[0]) && second });
  expectRefusal(() => aesSiv.seal(key, second, { aad }), 'INVALID_ARGUMENT', /detached/);
});
