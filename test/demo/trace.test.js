import { snow5g } from 'snowmelt/5g';
import { chacha8, chacha12, chacha20 } from 'snowmelt/chacha';
import { salsa8, salsa12, salsa20 } from 'snowmelt/salsa';
import { snowV, snowVGcm } from 'snowmelt/snow-v';
import { sosemanuk } from 'snowmelt/sosemanuk';
import { expect, test } from 'vitest';
import { encryptArx, quarterRound, traceArx } from '../../demo/trace/arx.js';
import { CHACHA, SALSA } from '../../demo/trace/arx-designs.js';
import { avalanche, countBits } from '../../demo/trace/avalanche.js';
import { undoRounds } from '../../demo/trace/backwards.js';
import { traceSnowV } from '../../demo/trace/snow-v.js';
import { traceSosemanuk } from '../../demo/trace/sosemanuk.js';
import { fromHex, hexBytes, hexWord, toBytes } from '../../demo/trace/words.js';
import { concat, range, seeded, toHex } from '../support/bytes.js';
import { vectorJson, vectorTest } from '../support/outside.js';

const spelled = (words) => words.map((word) => hexWord(word));
const random = seeded(1);

vectorTest("ChaCha's trace has RFC 8439's quarter-round and its states", async () => {
  const vectors = await vectorJson('chacha20/rfc8439.json');
  const [{ input, output }] = vectors.quarterRound;
  expect(
    spelled(
      quarterRound(
        CHACHA,
        input.map((word) => Number.parseInt(word, 16)),
        range(4),
      ).values.at(-1),
    ),
  ).toEqual(output);

  const [{ key, nonce, counter, initialState, stateAfter20Rounds, finalState }] = vectors.block;
  const { initial, mixed, final } = traceArx(CHACHA, { key: fromHex(key), nonce: fromHex(nonce), counter, rounds: 20 });
  expect([initial, mixed, final].map(spelled)).toEqual([initialState, stateAfter20Rounds, finalState]);
});

vectorTest("SNOW-V's trace has the paper's initialisation outputs and keystream", async () => {
  const cases = await vectorJson('snow-v/keystream.json');
  expect(cases).toHaveLength(3);
  for (const { key, iv, initZ, keystream } of cases) {
    const trace = traceSnowV({ key: fromHex(key), nonce: fromHex(iv), gcm: false });
    expect([trace.steps.slice(0, 16).map(({ z }) => hexBytes(z)), hexBytes(trace.keystream)]).toEqual([
      initZ,
      keystream,
    ]);
  }
});

vectorTest("SOSEMANUK's trace has every value that the authors' program prints", async () => {
  const cases = await vectorJson('sosemanuk/submission-trace.regenerated.json');
  expect(cases).toHaveLength(2);
  for (const expected of cases) {
    const { subkeys, loaded, steps } = traceSosemanuk({ key: fromHex(expected.key), nonce: fromHex(expected.iv) });
    expect([subkeys.map(spelled), spelled(loaded.cells), spelled([loaded.r1, loaded.r2])]).toEqual([
      expected.subkeys,
      expected.initialLfsr,
      expected.initialFsm,
    ]);
    expect(
      steps.map(({ before, after, f }) => spelled([after.r1, after.r2, before.cells[0], after.cells[9], f])),
    ).toEqual(expected.steps.map(({ r1, r2, dropped, feedback, f }) => [r1, r2, dropped, feedback, f]));
  }
});

test.each([
  [CHACHA, { 8: chacha8, 12: chacha12, 20: chacha20 }],
  [SALSA, { 8: salsa8, 12: salsa12, 20: salsa20 }],
])('$0.name encrypts as the library does on random inputs', (design, ciphers) => {
  for (const _ of range(30)) {
    const [key, nonce, message] = [32, design.nonceBytes, random.below(200)].map(random.bytes);
    const [counter, rounds] = [random.below(2 ** 32 - 4), random.pick([8, 12, 20])];
    const { ciphertext } = encryptArx(design, { key: [...key], nonce: [...nonce], counter, rounds }, [...message]);
    expect(hexBytes(ciphertext)).toBe(toHex(ciphers[rounds].xor(key, nonce, message, { position: 64 * counter })));
  }
});

test('SNOW-V and SOSEMANUK give the keystreams of the library on random inputs', () => {
  for (const i of range(17)) {
    const nonce = random.bytes(16);
    for (const [cipher, trace, key] of [
      [snowV, traceSnowV, random.bytes(32)],
      [sosemanuk, traceSosemanuk, random.bytes(16 + i)],
    ]) {
      const { keystream } = trace({ key: [...key], nonce: [...nonce] });
      expect(hexBytes(keystream)).toBe(toHex(cipher.xor(key, nonce, new Uint8Array(cipher === snowV ? 128 : 160))));
    }
  }
});

vectorTest("SNOW 5G's trace has the published keystreams", async () => {
  const cases = await vectorJson('mobile-256/snow-5g-keystream.json');
  expect(cases).toHaveLength(2);
  for (const { key, iv, windows } of cases) {
    const { keystream } = traceSnowV({ key: fromHex(key), nonce: fromHex(iv), gcm: false, snow5g: true }, 4);
    expect(hexBytes(keystream)).toBe(windows[0].keystream);
  }
});

test("SNOW 5G's trace gives the library's keystream on random inputs", () => {
  const [key, nonce] = [32, 16].map(seeded(4).bytes);
  const { keystream } = traceSnowV({ key: [...key], nonce: [...nonce], gcm: false, snow5g: true });
  expect(hexBytes(keystream)).toBe(toHex(snow5g.xor(key, nonce, new Uint8Array(128))));
});

test("SNOW-V-GCM's tag mask, hash key and keystream are the library's", () => {
  const [key, nonce] = [32, 16].map(random.bytes);
  const { hashKey, tagMask, keystream } = traceSnowV({ key: [...key], nonce: [...nonce], gcm: true });
  const seal = (length, aad) => [...snowVGcm.seal(key, nonce, new Uint8Array(length), { aad })];
  expect([tagMask, keystream]).toEqual([seal(0), seal(96).slice(0, 96)]);

  // A block b adds b * H^2 to the tag, so the block 1 gives H^2, and H gives H^3. Bit 0 is the highest.
  const number = (bytes) => BigInt(`0x${hexBytes(bytes)}`);
  const h = number(hashKey);
  const timesH = (x) =>
    range(128).reduce((sum, i) => (sum >> 1n) ^ ((sum & 1n) * (0xe1n << 120n)) ^ (((x >> BigInt(i)) & 1n) * h), 0n);
  const one = concat(Uint8Array.of(128), new Uint8Array(15));
  expect(number(seal(0, one)) ^ number(seal(0, new Uint8Array(16)))).toBe(timesH(h));
});

test('without the feed-forward the rounds run back to the key, and with it they do not', () => {
  for (const rounds of [1, 7, 20]) {
    const inputs = { key: [...random.bytes(32)], nonce: range(12), counter: 9, rounds };
    const { mixed, final } = traceArx(CHACHA, inputs);
    const [dropped, kept] = [mixed, final].map((output) => toBytes(undoRounds(output, rounds).at(-1).slice(4, 12)));
    expect(dropped).toEqual(inputs.key);
    expect(kept).not.toEqual(inputs.key);
  }
});

test.each([0, 255, 256, 319, 320, 351])(
  'flipping bit %i changes one bit of each state, and in the end about half',
  (bit) => {
    const spreads = avalanche(range(32), range(8), bit);
    expect(spreads).toHaveLength(bit < 320 ? 3 : 2);
    for (const { differences, shares } of spreads) {
      expect(countBits(differences[0])).toBe(1);
      expect(Math.abs(shares.at(-1) - 0.5)).toBeLessThan(0.08);
    }
  },
);
