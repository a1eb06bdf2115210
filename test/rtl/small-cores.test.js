import { readFileSync } from 'node:fs';
import { chacha20 } from 'snowmelt/chacha';
import { beforeAll, describe, expect, test } from 'vitest';
import { CLEARED, tick } from '../../demo/trace/accelerator.js';
import { runJob } from '../../demo/trace/accelerator-host.js';
import { toBytes } from '../../demo/trace/words.js';
import { CORES, compile } from '../../scripts/lib/rtl/cores.js';
import { toNumber } from '../../scripts/lib/rtl/hosts.js';
import { paceOf } from '../../scripts/lib/rtl/speed.js';
import { synthesise } from '../../scripts/lib/rtl/synthesis.js';
import { record } from '../../scripts/lib/rtl/waveform.js';
import { range, seeded } from '../support/bytes.js';
import { vectorTest } from '../support/outside.js';
import { rfcJobs } from './support.js';

const FLAGS = [
  'start_ready',
  'in_ready',
  'out_valid',
  'exhausted',
  'start',
  'load',
  'mix',
  'diagonal',
  'beat',
  'advance',
  'clear',
];
const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** Lowest first. A word with an undefined bit is NaN. */
const wordsIn = (bits) =>
  bits
    .match(/.{32}/g)
    .map((word) => Number(`0b${word}`))
    .reverse();

/** The model's inputs, as the VHDL's ports take them. */
const toPorts = (inputs) =>
  Object.fromEntries(
    Object.entries(inputs).map(([name, value]) => [
      name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      Array.isArray(value) ? toNumber(Uint8Array.from(toBytes(value))) : value,
    ]),
  );

function fromModel({ registers: { state, round, part }, signals }) {
  const { initial, keystream, outData } = signals;
  return {
    flags: FLAGS.map((name) => `${Number(signals[camelCase(name)])}`),
    state,
    round,
    part,
    initial,
    keystream,
    outData,
  };
}

function fromSimulation(sample) {
  return {
    flags: FLAGS.map((name) => sample[name]),
    state: wordsIn(sample.state_bits),
    round: Number(`0b${sample.round}`),
    part: Number(`0b${sample.part}`),
    initial: wordsIn(sample.initial_bits),
    keystream: wordsIn(sample.keystream_bits),
    outData: wordsIn(sample.out_data),
  };
}

/** What crossed the output's handshake in the simulation. */
const sent = (samples) =>
  samples.flatMap((sample) => (sample.out_valid + sample.out_ready === '11' ? toBytes(wordsIn(sample.out_data)) : []));

const random = seeded(1);
const randomJob = (length, counter = random.below(2 ** 32 - 9)) => ({
  key: [...random.bytes(32)],
  nonce: [...random.bytes(12)],
  counter,
  message: [...random.bytes(length)],
});

function encrypted({ key, nonce, counter, message }, length = message.length) {
  return [
    ...chacha20.xor(Uint8Array.from(key), Uint8Array.from(nonce), Uint8Array.from(message.slice(0, length)), {
      position: 64 * counter,
    }),
  ];
}

/** Stalls every handshake, and puts noise on each port while it is not valid. */
function unruly(_, { startValid, key, inData }) {
  const noise = (words) => words.map(() => random.below(2 ** 32));
  const stalls = { outReady: random.below(3) > 0, startValid: startValid && random.below(2) > 0 };
  return {
    ...stalls,
    ...(!stalls.startValid && { key: noise(key), counter: 7 }),
    ...(random.below(3) === 0 && { inValid: false, inLast: random.below(2) > 0, inData: noise(inData) }),
  };
}

describe.each([
  [1, 90, 'one-unit'],
  [4, 24, 'four-units'],
])('with UNIT_COUNT = %i', (units, mostCycles, coreName) => {
  let core;
  beforeAll(async () => {
    core = await compile(`test-${coreName}`, CORES[coreName]);
  });

  /** Runs the jobs back to back, holds the model to every cycle, and returns each job's samples. */
  async function simulated(jobs, disturb) {
    let registers = CLEARED;
    const runs = jobs.map((job) => {
      const cycles = runJob(units, job, job.disturb ?? disturb, registers);
      registers = tick(units, cycles.at(-1));
      return cycles;
    });
    const samples = await record(core, async (clock) => {
      for (const { inputs } of runs.flat()) await clock(toPorts(inputs));
    });
    expect(samples).toHaveLength(runs.flat().length);
    for (const [i, cycle] of runs.flat().entries())
      expect(fromSimulation(samples[i]), `cycle ${i}`).toEqual(fromModel(cycle));
    return runs.map(({ length }) => samples.splice(0, length));
  }

  vectorTest("passes RFC 8439's blocks and encryptions", async () => {
    // The demo's model works on plain arrays.
    const jobs = (await rfcJobs()).map(({ key, nonce, counter, message, expected }) => ({
      key: [...key],
      nonce: [...nonce],
      counter,
      message: [...message],
      expected: [...expected],
    }));
    expect(jobs).toHaveLength(10);
    for (const [i, samples] of (await simulated(jobs)).entries())
      expect(sent(samples).slice(0, jobs[i].message.length)).toEqual(jobs[i].expected);
  });

  test('agrees with the library on random messages, with stalls on every side', async () => {
    const jobs = [
      randomJob(192, 0xffff),
      randomJob(128, 2 ** 31 - 1),
      ...range(20).map(() => randomJob(1 + random.below(200))),
    ];
    for (const [i, samples] of (await simulated(jobs, unruly)).entries()) {
      expect(sent(samples).slice(0, jobs[i].message.length)).toEqual(encrypted(jobs[i]));
      for (const { out_valid, out_data } of samples) expect(out_valid === '1' || !out_data.includes('1')).toBe(true);
    }
  });

  test('after a reset anywhere in a block, holds no key and serves the next message', async () => {
    const moments = [0, 1, 2, 11, 80 / units + 1, 80 / units + 2, 80 / units + 3, 80 / units + 9];
    const jobs = moments.flatMap((at) => [
      { ...randomJob(200), disturb: (index) => ({ reset: index === at }) },
      randomJob(64),
    ]);
    for (const [i, samples] of (await simulated(jobs)).entries()) {
      expect(sent(samples)).toEqual(encrypted(jobs[i], i % 2 ? 64 : sent(samples).length));
      expect([wordsIn(samples[0].state_bits), wordsIn(samples[0].initial_bits).slice(4)].flat()).toEqual(
        Array(28).fill(0),
      );
    }
  });

  test("serves the counter's last block, refuses to wrap, and then starts afresh", async () => {
    const waiting = { ...randomJob(64), disturb: (index) => (index < 100 ? { startValid: false } : {}) };
    const jobs = [randomJob(200, 2 ** 32 - 2), waiting, randomJob(64, 2 ** 32 - 1), randomJob(64)];
    const [last, after, exact, next] = await simulated(jobs);
    expect([last, after, exact].map(sent)).toEqual([encrypted(jobs[0], 128), encrypted(jobs[1]), encrypted(jobs[2])]);
    expect(
      new Set(after.slice(0, 100).map(({ exhausted, in_ready, out_valid }) => exhausted + in_ready + out_valid)),
    ).toEqual(new Set(['100']));
    expect([after.at(-1).exhausted, next[0].exhausted]).toEqual(['0', '0']);
  });

  test(`takes at most ${mostCycles} cycles a block, and has the size that the manual gives`, async () => {
    const { cyclesPerBlock: cycles } = await paceOf(core);
    const { luts, flipFlops, cells } = await synthesise(core);
    expect(cycles).toBeLessThanOrEqual(mostCycles);
    expect(Object.keys(cells).filter((name) => !/^(LUT\d|INV|FD[RS]E|CARRY4)$/.test(name))).toEqual([]);
    if (units === 1) expect([luts <= 1573, flipFlops <= 1044]).toEqual([true, true]);
    const figures = [cycles, luts, flipFlops, cells.CARRY4].map((figure) => figure.toLocaleString('en-US'));
    expect(readFileSync('docs/hardware.md', 'utf8')).toContain(`| ${core.title} | ${figures.join(' | ')} |`);
  });
});
