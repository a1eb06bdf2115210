import { poly1305 } from 'snowmelt/chacha';
import { expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { atOffset, concat, hex, range, seeded, utf8, withBitFlipped } from '../support/bytes.js';
import { LENGTHS } from '../support/catalogue.js';
import { expectBytes } from '../support/expect.js';
import { answered, once, oracleTest, vectorJson, vectorTest } from '../support/outside.js';
import { CLAMP, inverse, isBlock, P } from '../support/poly1305-field.js';

const ONES = 2n ** 128n - 1n;
const toBlock = (value) => Uint8Array.from(range(16), (i) => Number((value >> BigInt(8 * i)) & 255n));
const toNumber = (bytes) => bytes.reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);

/** RFC 8439, 2.5.1, before s is added. */
function accumulate(r, message) {
  let sum = 0n;
  for (let at = 0; at < message.length; at += 16)
    sum = ((sum + toNumber([...message.subarray(at, at + 16), 1])) * r) % P;
  return sum;
}

const BLOCK_COUNTS = [2, 3, 16, 20, 24, 33, 60, 64, 75, 130];

/** The largest limbs and the longest carries: extreme keys over extreme blocks. */
function extremeCases() {
  const random = seeded(2);
  const keys = [0n, 1n, 2n, CLAMP, CLAMP - 1n, 0x0ffffffcn << 96n, 0x0fffffffn];
  return keys.flatMap((r) =>
    [...BLOCK_COUNTS, 1100].flatMap((count) =>
      [() => ONES, () => 0n, () => random.pick([ONES, ONES - 4n, 0n, 2n ** 64n - 1n])].map((block) => ({
        key: concat(toBlock(r), toBlock(random.pick([0n, ONES]))),
        data: concat(range(count).map(() => toBlock(block()))).subarray(random.pick([0, 0, 1, 15])),
      })),
    ),
  );
}

/** The last block is solved for, so that the sum lands beside p, a limb's edge or a word's edge. */
function aimedCases() {
  const random = seeded(3);
  const edges = [0n, ...[26n, 44n, 52n, 64n, 78n, 88n, 104n, 128n, 129n].map((bits) => 2n ** bits)];
  const targets = edges.flatMap((edge) => [-6n, -5n, -1n, 0n, 1n, 4n, 5n].map((step) => (edge + step + P) % P));
  return targets.flatMap((target) =>
    BLOCK_COUNTS.map((count) => {
      const r = toNumber(random.bytes(16)) & CLAMP;
      const wanted = target * inverse(r);
      for (;;) {
        const start = random.bytes(16 * (count - 1));
        const last = (wanted + P - accumulate(r, start)) % P;
        if (!isBlock(last)) continue;
        return { key: concat(toBlock(r), toBlock(random.pick([0n, 1n, ONES]))), data: concat(start, toBlock(last)) };
      }
    }),
  );
}

const builtCases = once(() => [...extremeCases(), ...aimedCases()]);
const fromFormula = once(() =>
  builtCases().map(({ key, data }) =>
    toBlock(accumulate(toNumber(key.subarray(0, 16)), data) + toNumber(key.subarray(16))),
  ),
);
const fromSodium = answered(
  'sodium.poly1305',
  () => [
    ...LENGTHS.map((length) => ({ key: seeded(~length).bytes(32), data: seeded(length).bytes(length) })),
    ...builtCases(),
  ],
  ({ key, data }) => [key, data],
);

onEachBackend('Poly1305', () => {
  const key = hex('85d6be7857556d337f4452fe42d506a80103808afb0db2fd4abff6af4149f51b');
  const message = utf8('Cryptographic Forum Research Group');
  const tag = hex('a8061dc1305136c6c22b8baf0c0127a9');

  test("tags RFC 8439's example in 2.5.2", () => {
    expectBytes(poly1305.tag(key, message), tag);
  });

  test('verifies the right tag and no other', () => {
    expect(poly1305.verify(key, message, tag)).toBe(true);
    const wrong = [
      ...range(128).map((bit) => withBitFlipped(tag, bit)),
      tag.subarray(0, 15),
      concat(tag, tag),
      new Uint8Array(0),
    ];
    for (const other of wrong) expect(poly1305.verify(key, message, other)).toBe(false);
  });

  vectorTest('passes the vectors of RFC 8439', async () => {
    const { mac } = await vectorJson('poly1305/rfc8439.json');
    expect(mac).toHaveLength(12);
    for (const { key, message, tag } of mac) expectBytes(poly1305.tag(hex(key), hex(message)), hex(tag));
  });

  test("follows the RFC's formula on inputs built to hit its carries and its final reduction", () => {
    for (const [i, { key, data }] of builtCases().entries())
      expectBytes(poly1305.tag(key, data), fromFormula()[i], `case ${i}`);
  });

  oracleTest('sodium.poly1305')('agrees with libsodium at every length, and on those inputs', async () => {
    for (const { key, data, expected } of await fromSodium()) {
      expectBytes(poly1305.tag(key, atOffset(data, key[0] % 16)), expected, `${data.length} bytes`);
    }
  });
});
