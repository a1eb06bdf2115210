import { chacha20, chacha20Poly1305 } from 'snowmelt/chacha';
import { beforeAll, expect, test } from 'vitest';
import { CORES, compile } from '../../scripts/lib/rtl/cores.js';
import { crosses, runAead, toBytes, toNumber } from '../../scripts/lib/rtl/hosts.js';
import { record } from '../../scripts/lib/rtl/waveform.js';
import { concat, hex, range, seeded, withBitFlipped } from '../support/bytes.js';
import { vectorJson, vectorTest } from '../support/outside.js';
import { CLAMP, dividedBy, isBlock, P } from '../support/poly1305-field.js';
import { inTurn, registersLeftBy, runAll, sent, timingOf, unruly } from './support.js';

const LONGEST_MESSAGE = 2 ** 38 - 64;
const NOTHING = new Uint8Array(0);

let core;
beforeAll(async () => {
  core = await compile('test-aead', CORES.aead);
});

const padded = (bytes) => concat(bytes, new Uint8Array(-bytes.length & 15));

const randomPacket = (random, aadLength, length) => ({
  key: random.bytes(32),
  nonce: random.bytes(12),
  aad: random.bytes(aadLength),
  plaintext: random.bytes(length),
});

/** A job that seals the packet and one that opens it, each with what the core should give. The library fills in what the packet lacks. */
function jobsFor({ key, nonce, aad, plaintext, ...known }) {
  const sealed = chacha20Poly1305.seal(key, nonce, plaintext, { aad });
  const { ciphertext = sealed.slice(0, -16), tag = sealed.slice(-16) } = known;
  const quiet = { ciphertext: NOTHING, plaintext: NOTHING, tag: 0n, authentic: 0n, too_long: 0n };
  const zeros = padded(new Uint8Array(plaintext.length));
  return [
    {
      ...{ key, nonce, aad, message: plaintext },
      expected: { ...quiet, ciphertext: padded(ciphertext), plaintext: zeros, tag: toNumber(tag) },
    },
    {
      ...{ key, nonce, aad, message: ciphertext, tag },
      expected: { ...quiet, ciphertext: zeros, plaintext: padded(plaintext), authentic: 1n },
    },
  ];
}

function outcomeOf(cycles) {
  const { tag, authentic, too_long } = cycles.at(-1).outputs;
  const [ciphertext, plaintext] = ['ciphertext', 'unverified_plaintext'].map((port) => sent(cycles, port));
  return { ciphertext, plaintext, tag, authentic, too_long };
}

const showsTooMuch = ({ outputs }) =>
  (!outputs.out_valid && (outputs.ciphertext || outputs.unverified_plaintext)) ||
  (!outputs.result_valid && (outputs.tag || outputs.authentic || outputs.too_long));

/** Runs the jobs, and checks that each gives what it expects, and that every port is zero while it is not valid. */
async function expectOutcomes(jobs) {
  const runs = await runAll(core, runAead, jobs);
  for (const [i, cycles] of runs.entries()) {
    if (jobs[i].expected) expect(outcomeOf(cycles), `job ${i}`).toEqual(jobs[i].expected);
    expect(cycles.filter(showsTooMuch), `job ${i}`).toEqual([]);
  }
  return runs;
}

vectorTest("seals and opens RFC 8439's examples", async () => {
  const vectors = await vectorJson('chacha20-poly1305/rfc8439.json');
  expect(vectors).toHaveLength(2);
  const fields = ['key', 'nonce', 'aad', 'plaintext', 'ciphertext', 'tag'];
  await expectOutcomes(
    vectors.flatMap((vector) => jobsFor(Object.fromEntries(fields.map((name) => [name, hex(vector[name])])))),
  );
});

test('seals and opens with no associated data, no message or neither, and at every length of a last beat', async () => {
  const random = seeded(1);
  const lengths = [[0, 0], [0, 64], [0, 65], [16, 0], [33, 0], ...range(17).map((i) => [17 - i, i + 1])];
  await expectOutcomes(lengths.flatMap(([aadLength, length]) => jobsFor(randomPacket(random, aadLength, length))));
});

test('agrees with the library on random packets, with stalls on every side', async () => {
  const random = seeded(2);
  const lengths = [[0, 0], [13, 1500], [300, 0], ...range(10).map(() => [random.below(70), random.below(300)])];
  const jobs = lengths.flatMap(([aadLength, length]) => jobsFor(randomPacket(random, aadLength, length)));
  await expectOutcomes(jobs.map((job) => ({ ...job, disturb: unruly(core, random) })));
});

test('takes no notice of the bytes after the end of the associated data or the message', async () => {
  const random = seeded(3);
  const jobs = jobsFor(randomPacket(random, 21, 35)).map((job) => ({
    ...job,
    aad: concat(job.aad, random.bytes(11)),
    message: concat(job.message, random.bytes(13)),
    disturb: () => ({ aad_length: 21, message_length: 35 }),
  }));
  await expectOutcomes(jobs);
});

test('refuses a forgery in the time that it takes to accept, and does not show the right tag', async () => {
  const random = seeded(4);
  const [, genuine] = jobsFor(randomPacket(random, 12, 20));
  const flipped = (name, bit) => ({ ...genuine, [name]: withBitFlipped(genuine[name], bit) });
  const forgeries = [
    ...range(16).map((byte) => flipped('tag', 8 * byte + (byte % 8))),
    ...[flipped('aad', 95), flipped('message', 159), flipped('nonce', 0), flipped('key', 255)],
    { ...genuine, tag: new Uint8Array(16) },
    // Padding makes these the same blocks, and only the lengths differ.
    { ...genuine, aad: concat(genuine.aad, Uint8Array.of(0)) },
    { ...genuine, message: concat(genuine.message, Uint8Array.of(0)) },
  ];
  const jobs = [genuine, genuine, ...forgeries.map((job) => ({ ...job, expected: undefined })), genuine];
  const [, accepted, ...refused] = (await expectOutcomes(jobs)).slice(0, -1);
  for (const [i, cycles] of refused.entries()) {
    expect(cycles.at(-1).outputs, `forgery ${i}`).toMatchObject({ result_valid: 1n, authentic: 0n, tag: 0n });
    expect(timingOf(cycles)).toEqual(timingOf(accepted));
  }
});

test('has the same timing for every key, nonce and content', async () => {
  const random = seeded(5);
  const filled = (byte) => randomPacket({ bytes: (length) => new Uint8Array(length).fill(byte) }, 20, 150);
  const jobs = [randomPacket(random, 20, 150), filled(0), filled(255)].flatMap(jobsFor);
  const runs = await expectOutcomes([jobs[0], ...jobs.map((job) => ({ ...job, disturb: unruly(core, seeded(6)) }))]);
  const [, sealing, opening, ...others] = runs.map(timingOf);
  expect(others).toEqual([sealing, opening, sealing, opening]);
});

test("gives the right tag when Poly1305's accumulator ends next to 0 or p, or adding s overflows", async () => {
  const random = seeded(7);
  /** A packet of one block, whose accumulator is `targetFor(s)`. About one key in four has such a block. */
  function packetEndingAt(targetFor) {
    const { key, nonce } = randomPacket(random, 0, 0);
    const keystream = chacha20.xor(key, nonce, new Uint8Array(80));
    const r = toNumber(keystream.subarray(0, 16)) & CLAMP;
    const s = toNumber(keystream.subarray(16, 32));
    const lengths = 2n ** 128n + (16n << 64n);
    const block = dividedBy(dividedBy(targetFor(s), r) + P - lengths, r);
    if (!isBlock(block)) return packetEndingAt(targetFor);
    const plaintext = toBytes(block ^ toNumber(keystream.subarray(64)), 16);
    const tag = toBytes(targetFor(s) + s, 16);
    expect(chacha20Poly1305.seal(key, nonce, plaintext).slice(16)).toEqual(tag);
    return { key, nonce, aad: NOTHING, plaintext };
  }

  const targets = [0n, 1n, 4n, 5n, P - 5n, P - 1n].map((target) => () => target);
  const packets = [...targets, (s) => 2n ** 128n - s, (s) => 2n ** 128n - 1n - s].map(packetEndingAt);
  await expectOutcomes(packets.flatMap(jobsFor));
});

test('refuses a message that would outrun the counter, takes none of it, and serves the next', async () => {
  const random = seeded(8);
  const refusal = { ciphertext: NOTHING, plaintext: NOTHING, tag: 0n, authentic: 0n, too_long: 1n };
  const jobs = [LONGEST_MESSAGE + 1, LONGEST_MESSAGE + 32, 2 ** 38 - 1].flatMap((length) =>
    jobsFor(randomPacket(random, 5, 40)).flatMap((job) => [
      { ...job, disturb: () => ({ message_length: length }), expected: refusal },
      job,
    ]),
  );
  const runs = await expectOutcomes(jobs);
  for (const cycles of runs.filter((_, i) => i % 2 === 0)) {
    expect(cycles.filter(({ outputs }) => outputs.in_ready || outputs.out_valid)).toEqual([]);
    expect(cycles.length).toBeLessThan(8);
  }
});

test('begins the longest message that the counter allows, and reads the high bits of both lengths', async () => {
  const random = seeded(9);
  const [job] = jobsFor(randomPacket(random, 0, 160));
  const cutShort = (lengths) => ({ ...job, expected: undefined, disturb: (i) => ({ ...lengths, reset: i === 160 }) });
  const lengths = [LONGEST_MESSAGE, LONGEST_MESSAGE - 1, 2 ** 37 + 1, 2 ** 32 + 1, 2 ** 16 + 1];
  const runs = await expectOutcomes(
    lengths.flatMap((length) => [cutShort({ message_length: length }), cutShort({ aad_length: length })]),
  );
  for (const [i, cycles] of runs.entries()) {
    expect(cycles.filter((cycle) => crosses(cycle, 'in'))).toHaveLength(10);
    expect(sent(cycles, 'ciphertext')).toEqual(i % 2 ? NOTHING : job.expected.ciphertext);
  }
});

test('after a reset at any stage, gives no result and serves the next packet', async () => {
  const random = seeded(10);
  const pair = jobsFor(randomPacket(random, 5, 20));
  const [, timed] = await expectOutcomes(pair);
  const beats = timed.flatMap((cycle, i) =>
    ['start', 'in', 'result'].some((name) => crosses(cycle, name)) ? [i] : [],
  );
  expect(beats).toHaveLength(6);
  // Around every beat, and while the core makes Poly1305's key and the tag.
  const moments = new Set([...beats.flatMap((i) => [Math.max(i - 1, 0), i]), 2, 50, 93, 94, 95, 97, 120, 130]);
  const jobs = [...moments].flatMap((at, i) => [
    { ...pair[1], expected: undefined, disturb: (index) => ({ reset: index === at }) },
    jobsFor(randomPacket(random, 3, 17))[i % 2],
  ]);
  // The first job puts the others in step with the one that was timed.
  const [, ...runs] = await expectOutcomes([pair[0], ...jobs]);
  for (const [i, cycles] of runs.entries()) {
    if (i % 2 === 0) expect([cycles.at(-1).inputs.reset, timingOf(cycles).at(-1)]).toEqual([true, '0000']);
    else expect(cycles.filter(({ outputs }) => outputs.result_valid)).toHaveLength(1);
  }
});

test('wipes itself before it offers a result, without waiting for the receiver, and after a reset', async () => {
  const random = seeded(11);
  const [sealing, opening] = jobsFor(randomPacket(random, 5, 20));
  const jobs = [
    { ...sealing, disturb: (index) => ({ result_ready: index > 200 }) },
    opening,
    { ...opening, tag: new Uint8Array(16) },
    { ...sealing, disturb: () => ({ message_length: LONGEST_MESSAGE + 1 }) },
    { ...sealing, disturb: (index) => ({ reset: index === 110 }) },
    sealing,
  ];
  const samples = await record(core, inTurn(runAead, jobs));
  const events = samples.flatMap(({ clear, result_valid, reset }, i) => [
    ...(reset === '1' ? [`reset, then clear = ${samples[i + 1].clear}`] : []),
    ...(result_valid === '1' && samples[i - 1].result_valid === '0'
      ? [`clear = ${samples[i - 1].clear}, then result`]
      : []),
    ...(clear === '1' && result_valid === '1' ? ['result during the wipe'] : []),
  ]);
  const [result, reset] = ['clear = 1, then result', 'reset, then clear = 1'];
  expect(events).toEqual([result, result, result, result, reset, result]);
  // The tag is the one thing that outlasts the wipe, and only until it has been taken.
  expect(new Set(samples.filter(({ start_ready }) => start_ready === '1').map(({ kept_tag }) => kept_tag))).toEqual(
    new Set(['0'.repeat(128)]),
  );
});

test('leaves only the result and the controller in a wipe, from any state', async () => {
  const phases = [
    'at_aad',
    'at_key',
    'at_lengths',
    'at_message',
    'control.at_tag',
    'control.at_result',
    'control.idle',
  ];
  const result = ['control.has_result', 'kept_tag', 'tags_match', 'was_refused'];
  expect(await registersLeftBy(core, ['clear'])).toEqual([...phases, 'is_opening', ...result].sort());
  expect((await registersLeftBy(core, ['reset'])).filter((name) => result.includes(name))).toEqual([]);
  expect(await registersLeftBy(core, [])).toEqual(expect.arrayContaining(['generator.keystream', 'authenticator.r']));
});
