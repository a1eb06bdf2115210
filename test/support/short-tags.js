import { expect } from 'vitest';
import { range, seeded, withBitFlipped } from './bytes.js';
import { expectBytes, expectRefusal } from './expect.js';
import { oracle } from './outside.js';

/** Checks an AEAD of any tag length against an outside library, singly and in batches, and that every byte of its tag counts. */
export async function expectTagsOf(aead, outside, lengths = [0, 1, 63, 64, 700, 20_000]) {
  const random = seeded(aead.nonceLength + 100 * aead.tagLength);
  const key = random.bytes(random.pick(aead.keyLengths));
  const keyed = aead.withKey(key);
  const packets = lengths.map((length) => ({
    nonce: random.bytes(aead.nonceLength),
    data: random.bytes(length),
    aad: random.bytes(random.below(2) * random.below(40)),
  }));
  const expected = await oracle(
    outside,
    packets.map(({ nonce, data, aad }) => [key, nonce, data, aad, aead.tagLength]),
  );
  const sealed = keyed.sealMany(packets);
  const opened = keyed.openMany(packets.map((packet, i) => ({ ...packet, data: expected[i] })));
  for (const [i, { nonce, data, aad }] of packets.entries()) {
    for (const bytes of [sealed[i], aead.seal(key, nonce, data, { aad })]) expectBytes(bytes, expected[i]);
    for (const bytes of [opened[i], aead.open(key, nonce, expected[i], { aad })]) expectBytes(bytes, data);
  }

  const { nonce, data, aad } = packets[1];
  const forgeries = range(aead.tagLength).map((at) => withBitFlipped(expected[1], 8 * (data.length + at)));
  forgeries.push(expected[1].subarray(0, -1));
  expect(keyed.openMany(forgeries.map((data) => ({ nonce, data, aad }))).filter(Boolean)).toEqual([]);
  for (const forged of forgeries) expectRefusal(() => keyed.open(nonce, forged, { aad }), 'AUTH_FAILED');
}
