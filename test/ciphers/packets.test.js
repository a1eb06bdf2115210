import { describe, expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { atOffset, concat, range, seeded, withBitFlipped } from '../support/bytes.js';
import { AEADS } from '../support/catalogue.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { answered, oracleTest } from '../support/outside.js';

/** The widest kernel takes 16 packets. */
const COUNTS = range(35);
/** Around each size of block and batch. */
const EDGES = [16, 64, 128, 256, 512, 1024, 2048].flatMap((size) => [size - 1, size, size + 1]);
/** Past 16 KiB with its aad, a packet is converted alone. */
const LONG = [16_000, 16_384, 16_385, 140_000];
const UNTOUCHED = 0xee;

describe.each(AEADS)('packets of $name', ({ aead, oracle }) => {
  const keys = aead.keyLengths.map(seeded(1).bytes);
  const makeCases = (random, key, lengths, aadLength = () => random.below(2) * random.below(70)) =>
    lengths.map((length) => ({
      key,
      nonce: random.bytes(aead.nonceLength),
      data: random.bytes(length),
      aad: random.bytes(aadLength()),
    }));
  const fromOutside = (seed, make) =>
    answered(
      oracle,
      () => make(seeded(seed)),
      ({ key, nonce, data, aad }) => [key, nonce, data, aad],
    );
  const mixedLength = (random) => [random.below(100), random.below(1500), random.pick(EDGES)][random.below(3)];
  const everyCount = fromOutside(2, (random) =>
    COUNTS.flatMap((count) =>
      makeCases(
        random,
        keys[count % keys.length],
        range(count).map(() => mixedLength(random)),
      ),
    ),
  );
  const everyLength = fromOutside(3, (random) => makeCases(random, keys[0], [...range(1100), ...EDGES]));
  const withLongOnes = fromOutside(4, (random) => [
    ...makeCases(random, keys[0], [5, ...LONG, 0, 700]),
    ...makeCases(random, keys[0], [9, 600], () => 17_000),
    ...makeCases(random, keys[0], [9, 600], () => 5000),
  ]);
  const batchOf = (cases, count) => cases.slice((count * (count - 1)) / 2).slice(0, count);

  /** Each packet goes to a new array, to an `out` apart, or in place. */
  function expectBothWays(key, cases, random) {
    const keyed = aead.withKey(key);
    for (const [method, from, to] of [
      ['sealMany', 'data', 'expected'],
      ['openMany', 'expected', 'data'],
    ]) {
      const packets = cases.map((entry) => {
        const buffer = atOffset(entry.expected, random.below(16));
        buffer.set(entry[from]);
        const out = random.pick([undefined, buffer, atOffset(entry.expected, random.below(16)).fill(UNTOUCHED)]);
        return { nonce: entry.nonce, aad: entry.aad, data: buffer.subarray(0, entry[from].length), out };
      });
      const results = keyed[method](packets);
      expect(results.length).toBe(cases.length);
      for (const [i, result] of results.entries()) {
        const { out } = packets[i];
        expectBytes(result, cases[i][to], `${method}, packet ${i} of ${cases.length}`);
        if (out) expect(result.buffer === out.buffer && result.byteOffset === out.byteOffset).toBe(true);
        else expect(result.buffer.byteLength).toBe(result.length);
      }
    }
  }

  /** Opens every other packet in place. */
  function expectOnlyForgeryRefused(cases, position, forge) {
    const packets = cases.map(({ nonce, aad, expected }, i) => {
      const packet = { nonce, aad, data: expected.slice() };
      if (i === position) Object.assign(packet, forge(packet));
      return { ...packet, out: (i + cases.length) % 2 ? packet.data : new Uint8Array(expected.length) };
    });
    const before = packets[position].out.slice();
    const results = aead.withKey(cases[0].key).openMany(packets);
    expect(results[position]).toBeUndefined();
    expectBytes(packets[position].out, before, "the forgery's out");
    for (const [i, { data }] of cases.entries()) if (i !== position) expectBytes(results[i], data);
  }

  const FORGERIES = [
    ({ data }) => ({ data: withBitFlipped(data, 0) }),
    ({ data }) => ({ data: withBitFlipped(data, 8 * data.length - 1) }),
    ({ nonce }) => ({ nonce: withBitFlipped(nonce, 8 * nonce.length - 1) }),
    ({ aad }) => ({ aad: concat(aad, new Uint8Array(1)) }),
    ({ data }) => ({ data: data.subarray(0, aead.tagLength - 1) }),
  ];

  const some = (count, length = 20) =>
    makeCases(seeded(5), keys[0], Array(count).fill(length)).map(({ nonce, data, aad }) => ({ nonce, data, aad }));
  const sealedSingly = (packets) => packets.map(({ nonce, data, aad }) => aead.seal(keys[0], nonce, data, { aad }));

  onEachBackend('batches', () => {
    oracleTest(oracle)(`of every count agree with ${oracle}, with mixed lengths, aad and use in place`, async () => {
      const [cases, random] = [await everyCount(), seeded(6)];
      for (const count of COUNTS) expectBothWays(keys[count % keys.length], batchOf(cases, count), random);
    });

    oracleTest(oracle)(`that outgrow the window agree with ${oracle} at every length`, async () => {
      expectBothWays(keys[0], await everyLength(), seeded(7));
    });

    oracleTest(oracle)(`with long packets or long aad agree with ${oracle}`, async () => {
      for (const seed of range(3)) expectBothWays(keys[0], await withLongOnes(), seeded(seed));
    });

    oracleTest(oracle)('of every count lose only the forgery, in each position', async () => {
      const [cases, random] = [await everyCount(), seeded(8)];
      for (const count of COUNTS) {
        for (const position of range(count))
          expectOnlyForgeryRefused(batchOf(cases, count), position, random.pick(FORGERIES));
      }
    });

    oracleTest(oracle)('with long packets lose only the forgery', async () => {
      const cases = await withLongOnes();
      for (const position of cases.keys()) {
        expectOnlyForgeryRefused(cases, position, FORGERIES[1]);
        expectOnlyForgeryRefused(cases.slice(0, position + 1), position, FORGERIES[0]);
      }
    });

    test.each([
      [4, 20],
      [300, 1000],
      [3, 20_000],
    ])("of %i packets of %i bytes are right even if each out is the next packet's memory", (count, length) => {
      const packets = some(count, length);
      const expected = sealedSingly(packets);
      const buffers = packets.map(({ nonce, data, aad }) => concat(data, nonce, aad, new Uint8Array(aead.tagLength)));
      const tangled = packets.map(({ aad }, i) => ({
        data: buffers[i].subarray(0, length),
        nonce: buffers[i].subarray(length, length + aead.nonceLength),
        aad: buffers[i].subarray(length + aead.nonceLength).subarray(0, aad.length),
        out: buffers[(i + 1) % count],
      }));
      for (const [i, result] of aead.withKey(keys[0]).sealMany(tangled).entries()) expectBytes(result, expected[i]);
    });

    test('take outs that are neighbours in one buffer, in any order', () => {
      const packets = some(5);
      const size = 20 + aead.tagLength;
      const arena = new Uint8Array(5 * size);
      const places = [3, 0, 4, 1, 2];
      aead
        .withKey(keys[0])
        .sealMany(packets.map((packet, i) => ({ ...packet, out: arena.subarray(size * places[i]) })));
      expectBytes(arena, concat(...range(5).map((place) => sealedSingly(packets)[places.indexOf(place)])));
    });

    test('leave the key as it was, and are refused once it is destroyed', () => {
      const keyed = aead.withKey(keys[0]);
      const packets = some(3, 600);
      for (const _ of range(2)) expect(keyed.sealMany(packets)).toEqual(sealedSingly(packets));
      expectBytes(keyed.seal(packets[0].nonce, packets[0].data, { aad: packets[0].aad }), sealedSingly(packets)[0]);
      keyed.destroy();
      for (const list of [[], packets]) {
        expectRefusal(() => keyed.sealMany(list), 'DESTROYED');
        expectRefusal(() => keyed.openMany(list), 'DESTROYED');
      }
    });
  });
});
