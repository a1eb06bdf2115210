import { chacha20 } from 'snowmelt/chacha';
import { beforeAll, expect, test } from 'vitest';
import { CORES, compile } from '../../scripts/lib/rtl/cores.js';
import { crosses, runStream } from '../../scripts/lib/rtl/hosts.js';
import { record } from '../../scripts/lib/rtl/waveform.js';
import { range, seeded } from '../support/bytes.js';
import { vectorTest } from '../support/outside.js';
import { inTurn, registersLeftBy, rfcJobs, runAll, sent, timingOf, unruly } from './support.js';

let core;
beforeAll(async () => {
  core = await compile('test-pipelined', CORES.pipelined);
});

const randomJob = (random, length, counter = random.below(2 ** 32 - 99)) => ({
  key: random.bytes(32),
  nonce: random.bytes(12),
  counter,
  message: random.bytes(length),
});

const encrypted = ({ key, nonce, counter, message }, length = message.length) =>
  chacha20.xor(key, nonce, message.subarray(0, length), { position: 64 * counter });

const outputOf = (cycles, length) => sent(cycles, 'out_data').slice(0, length);

test('has the ports of the core with one unit', async () => {
  const { inputs, outputs } = await compile('test-ports', CORES['one-unit']);
  expect([core.inputs, core.outputs]).toEqual([inputs, outputs]);
  expect([inputs.length, outputs.length]).toEqual([9, 5]);
});

vectorTest("passes RFC 8439's blocks and encryptions", async () => {
  const jobs = await rfcJobs();
  expect(jobs).toHaveLength(10);
  for (const [i, cycles] of (await runAll(core, runStream, jobs)).entries())
    expect(outputOf(cycles, jobs[i].message.length)).toEqual(jobs[i].expected);
});

test('agrees with the library on random messages, with and without stalls on every side', async () => {
  const random = seeded(1);
  const jobs = [
    randomJob(random, 2500, 0xffff - 12),
    randomJob(random, 1500, 2 ** 31 - 5),
    ...range(12).map(() => randomJob(random, 1 + random.below(1400))),
  ].flatMap((job) => [job, { ...job, disturb: unruly(core, random) }]);
  for (const [i, cycles] of (await runAll(core, runStream, jobs)).entries()) {
    expect(outputOf(cycles, jobs[i].message.length)).toEqual(encrypted(jobs[i]));
    expect(cycles.filter((cycle) => crosses(cycle, 'in') !== crosses(cycle, 'out'))).toEqual([]);
    expect(cycles.filter(({ outputs }) => !outputs.out_valid && outputs.out_data)).toEqual([]);
  }
});

test('ends an empty message with one beat of padding, and serves the next', async () => {
  const random = seeded(2);
  const jobs = [{ ...randomJob(random, 0), message: new Uint8Array(16) }, randomJob(random, 100)];
  const [empty, next] = await runAll(core, runStream, jobs);
  expect(empty.filter((cycle) => crosses(cycle, 'in'))).toHaveLength(1);
  expect(outputOf(next, 100)).toEqual(encrypted(jobs[1]));
});

test('has the same timing for every key, nonce and message', async () => {
  const random = seeded(3);
  const filled = (byte) => ({
    key: new Uint8Array(32).fill(byte),
    nonce: new Uint8Array(12).fill(byte),
    counter: byte,
    message: new Uint8Array(300).fill(byte),
  });
  const jobs = [randomJob(random, 1), randomJob(random, 300), filled(0), filled(255)];
  const runs = await runAll(
    core,
    runStream,
    jobs.map((job) => ({ ...job, disturb: unruly(core, seeded(4)) })),
  );
  const [, first, ...others] = runs.map(timingOf);
  expect(others).toEqual([first, first]);
});

test('after a reset at any stage, has lost no beat and serves the next message', async () => {
  const random = seeded(5);
  const moments = [0, 1, 2, 3, 47, ...range(16).map((i) => 91 + i)];
  const jobs = moments.flatMap((at) => [
    { ...randomJob(random, 400), disturb: (index) => ({ reset: index === at }) },
    randomJob(random, 80),
  ]);
  const runs = await runAll(core, runStream, jobs);
  for (const [i, cycles] of runs.entries()) {
    const output = outputOf(cycles);
    expect(output).toEqual(encrypted(jobs[i], i % 2 ? 80 : output.length));
    if (i % 2 === 0) expect(timingOf(cycles).at(-1)).toBe('000');
  }
  expect(outputOf(runs.at(-2)).length).toBeGreaterThan(64);
});

test('wipes itself in the cycle after the last beat, after the last block of the counter, and after a reset', async () => {
  const random = seeded(6);
  const jobs = [
    randomJob(random, 20),
    randomJob(random, 200, 2 ** 32 - 1),
    { ...randomJob(random, 200), disturb: (index) => ({ reset: index === 96 }) },
    randomJob(random, 20),
  ];
  const samples = await record(core, inTurn(runStream, jobs));
  const wipes = samples.flatMap(({ clear }, i) => (clear === '1' && i > 0 ? [[samples[i - 1], samples[i + 1]]] : []));
  expect(wipes.map(([cause]) => cause.out_valid + cause.in_last + cause.reset)).toEqual(['110', '100', '001']);
  expect(wipes.map(([, after]) => after.start_ready + after.exhausted)).toEqual(['10', '11', '10']);
});

test('leaves only two flags in a wipe, from any state', async () => {
  expect(await registersLeftBy(core, ['clear'])).toEqual(['idle', 'is_cut_short']);
  expect(await registersLeftBy(core, [])).toContain('generator.keystream');
});

test("serves the counter's last block, refuses to wrap, and then starts afresh", async () => {
  const random = seeded(7);
  // With fewer than nine blocks left, the pipeline holds blocks from past the end.
  const blocksLeft = [1, 2, 9, 10, 11];
  const jobs = blocksLeft.flatMap((blocks) => [
    { ...randomJob(random, 64 * blocks + 1, 2 ** 32 - blocks), disturb: unruly(core, random) },
    { ...randomJob(random, 64 * blocks, 2 ** 32 - blocks), disturb: (index) => index < 30 && { start_valid: false } },
  ]);
  const runs = await runAll(core, runStream, [...jobs, randomJob(random, 1)]);
  for (const [i, blocks] of blocksLeft.entries()) {
    const [cut, exact, next] = runs.slice(2 * i);
    expect([outputOf(cut), outputOf(exact)]).toEqual([encrypted(jobs[2 * i], 64 * blocks), encrypted(jobs[2 * i + 1])]);
    expect(exact.slice(0, 30).map(({ outputs }) => outputs)).toEqual(
      Array(30).fill({ start_ready: 1n, in_ready: 0n, out_valid: 0n, out_data: 0n, exhausted: 1n }),
    );
    expect([...exact.slice(31), ...next.slice(0, 5)].filter(({ outputs }) => outputs.exhausted)).toEqual([]);
  }
});
