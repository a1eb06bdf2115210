// The ChaCha20-Poly1305 core's Poly1305 alone, where a test can choose r and s.
import { poly1305 } from 'snowmelt/chacha';
import { beforeAll, expect, test } from 'vitest';
import { compile } from '../../scripts/lib/rtl/cores.js';
import { toBytes, toNumber } from '../../scripts/lib/rtl/hosts.js';
import { simulate } from '../../scripts/lib/rtl/simulation.js';
import { concat, hex, range, seeded } from '../support/bytes.js';
import { vectorJson, vectorTest } from '../support/outside.js';
import { CLAMP, dividedBy, isBlock, P } from '../support/poly1305-field.js';

let core;
beforeAll(async () => {
  core = await compile('test-poly1305', { title: 'Poly1305', entity: 'poly1305', generics: {} });
});

async function tagOf(clock, { key, message }, pause) {
  const blocks = range(Math.ceil(message.length / 16)).map((i) =>
    concat(message.subarray(16 * i, 16 * i + 16), Uint8Array.of(1)),
  );
  const beats = [key.subarray(0, 16), key.subarray(16), ...blocks].map(toNumber);
  for (const [i, beat] of beats.entries()) {
    for (let left = pause(); left > 0; left--) await clock({ in_data: 2n ** 129n - 1n, in_last: true });
    const offer = { in_valid: true, in_data: beat, in_last: i === beats.length - 1 };
    await outputsOnce(clock, offer, 'in_ready');
  }
  const { tag } = await outputsOnce(clock, {}, 'done');
  await clock({ clear: true });
  return toBytes(tag, 16);
}

async function outputsOnce(clock, inputs, port) {
  for (const _ of range(50)) {
    const outputs = await clock(inputs);
    if (outputs[port]) return outputs;
  }
  throw new Error(`${port} stayed low`);
}

async function expectTags(cases, pause = () => 0) {
  const host = async (clock) => {
    for (const [i, entry] of cases.entries())
      expect(await tagOf(clock, entry, pause), `case ${i}`).toEqual(
        entry.tag ?? poly1305.tag(entry.key, entry.message),
      );
  };
  await simulate(core, host, { resetPort: 'clear' });
}

const keyOf = (r, s) => concat(toBytes(r, 16), toBytes(s, 16));

vectorTest("passes RFC 8439's tags, with its seven carry cases", async () => {
  const { mac } = await vectorJson('poly1305/rfc8439.json');
  expect(mac).toHaveLength(12);
  await expectTags(mac.map(({ key, message, tag }) => ({ key: hex(key), message: hex(message), tag: hex(tag) })));
});

test('reduces sums on both sides of each multiple of p, and carries s through all 128 bits', async () => {
  // With r = 1, the accumulator is the sum of the blocks. Each is at least 2^128, and below 2^129.
  const summingTo = (total, count) => {
    const share = total / BigInt(count);
    const blocks = [total - share * BigInt(count - 1), ...Array(count - 1).fill(share)];
    return concat(blocks.map((block) => toBytes(block - 2n ** 128n, 16)));
  };
  const cases = [
    [1n, 3],
    [2n, 5],
    [2n, 6],
    [3n, 8],
    [4n, 9],
  ].flatMap(([multiple, count]) =>
    [-6, -5, -1, 0, 1, 4, 5, 9, 10, 15].flatMap((offset) =>
      [0n, 2n ** 128n - 1n].map((s) => ({
        key: keyOf(1n, s),
        message: summingTo(multiple * P + BigInt(offset), count),
      })),
    ),
  );
  await expectTags(cases);
});

test('adds lanes that are both next to 0 or p, where a lazy carry may leave one above 2^130', async () => {
  const random = seeded(3);
  /** Two blocks, so the lanes are the first times r^2, and the second times r. */
  function caseWithLanes(first, second) {
    const key = random.bytes(32);
    const r = toNumber(key.subarray(0, 16)) & CLAMP;
    const blocks = [dividedBy(first, r * r), dividedBy(second, r)];
    if (!blocks.every(isBlock)) return caseWithLanes(first, second);
    return { key, message: concat(blocks.map((block) => toBytes(block, 16))) };
  }
  const lanes = [1n, 5n, 2n ** 100n, P - 2n ** 90n, P - 6n, P - 1n];
  await expectTags(lanes.flatMap((first) => lanes.map((second) => caseWithLanes(first, second))));
});

test('does not overflow with the largest r and the largest blocks, nor with runs of ones', async () => {
  const random = seeded(1);
  const ones = (length) => new Uint8Array(length).fill(255);
  const mostlyOnes = (length) => ones(length).map(() => random.pick([255, 255, 255, 255, 0, 251, 1]));
  await expectTags([
    ...[1, 2, 3, 4, 5, 60].map((blocks) => ({ key: ones(32), message: ones(16 * blocks) })),
    ...range(40).map(() => ({ key: mostlyOnes(32), message: mostlyOnes(16 * (1 + random.below(12))) })),
  ]);
});

test('agrees with the library on random messages, with pauses of every length', async () => {
  const random = seeded(2);
  const cases = range(30).map(() => ({ key: random.bytes(32), message: random.bytes(1 + random.below(200)) }));
  await expectTags(cases, () => random.below(12));
});
