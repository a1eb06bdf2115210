import { aesCmac } from 'snowmelt/aes';
import { expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { atOffset, concat, hex, range, seeded, toHex, withBitFlipped } from '../support/bytes.js';
import { expectBytes } from '../support/expect.js';
import { answered, oracleTest, vectorJson, vectorTest } from '../support/outside.js';

const OUTSIDE = ['pyca.aesCmac', 'noble.aesCmac'].map((name, seed) => [
  name,
  answered(
    name,
    (random = seeded(seed)) =>
      [...range(150), 2048, 2049, 16_383, 16_384, 16_385, 16_400, 50_001].map((length) => ({
        key: random.bytes(random.pick([16, 24, 32])),
        data: random.bytes(length),
      })),
    ({ key, data }) => [key, data],
  ),
]);

onEachBackend('aesCmac', () => {
  vectorTest.each([
    ['rfc4493', 4, 0],
    ['cavp', 82, 22],
  ])('passes the vectors of %s, whose tags may be cut short', async (file, ...counts) => {
    const { cases } = await vectorJson(`aes-cmac/${file}.json`);
    expect([cases.length, cases.filter(({ valid }) => !valid).length]).toEqual(counts);
    for (const { key, message, tag, valid } of cases) {
      expect(toHex(aesCmac.tag(hex(key), hex(message))).startsWith(tag), tag).toBe(valid);
      expect(aesCmac.verify(hex(key), hex(message), hex(tag)), tag).toBe(valid && tag.length === 32);
    }
  });

  oracleTest('pyca').each(OUTSIDE)('agrees with %s at every length and offset', async (_, cases) => {
    for (const { key, data, expected } of await cases()) {
      expectBytes(aesCmac.tag(key, atOffset(data, data.length % 13)), expected);
      expect(aesCmac.verify(key, data, expected)).toBe(true);
    }
  });

  test('verifies no tag with a flipped bit, or of another length', () => {
    const [key, data] = [16, 20].map(seeded(3).bytes);
    const tag = aesCmac.tag(key, data);
    const wrong = [
      ...range(128).map((bit) => withBitFlipped(tag, bit)),
      ...range(16).map((length) => tag.subarray(0, length)),
      concat(tag, new Uint8Array(1)),
    ];
    expect(wrong.filter((other) => aesCmac.verify(key, data, other))).toEqual([]);
  });
});
