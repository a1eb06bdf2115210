// What the tests of the hardware cores share.
import { readFileSync } from 'node:fs';
import { crosses, toBytes } from '../../scripts/lib/rtl/hosts.js';
import { simulate } from '../../scripts/lib/rtl/simulation.js';
import { run } from '../../scripts/lib/shell.js';
import { concat, hex } from '../support/bytes.js';
import { vectorJson } from '../support/outside.js';

/** RFC 8439's blocks and encryptions, as jobs for a ChaCha20 core. */
export async function rfcJobs() {
  const { block, encrypt } = await vectorJson('chacha20/rfc8439.json');
  return [...block, ...encrypt].map(
    ({ key, nonce, counter, plaintext = '00'.repeat(64), keystream, ciphertext = keystream }) => ({
      key: hex(key),
      nonce: hex(nonce),
      counter,
      message: hex(plaintext),
      expected: hex(ciphertext),
    }),
  );
}

/** A host that runs the jobs one after another, with no reset between them, and returns each job's cycles. */
export const inTurn = (runJob, jobs) => async (clock) => {
  const runs = [];
  for (const job of jobs) runs.push(await runJob(clock, job));
  return runs;
};

export const runAll = (core, runJob, jobs) => simulate(core, inTurn(runJob, jobs));

/** The whole beats that left by `port`. */
export const sent = (cycles, port) =>
  concat(cycles.filter((cycle) => crosses(cycle, 'out')).map(({ outputs }) => toBytes(outputs[port], 16)));

/** Stalls every handshake, briefly and in long runs, and puts noise on each port while it is not valid. */
export function unruly(core, random) {
  const noiseOn = (names) =>
    Object.fromEntries(
      core.inputs
        .filter(({ name }) => names.test(name))
        .map(({ name, width }) => [name, BigInt(`0b${Array.from({ length: width }, () => random.below(2)).join('')}`)]),
    );
  const stalling = () => {
    let left = 0;
    return () => {
      if (left === 0 && random.below(4) === 0) left = 1 + random.below(random.below(8) === 0 ? 30 : 3);
      return left > 0 && left-- > 0;
    };
  };
  const [start, input, output] = [stalling(), stalling(), stalling()];
  return (_, planned) => ({
    ...((start() || !planned.start_valid) && { ...noiseOn(/key|nonce|counter|opening|length/), start_valid: false }),
    ...((input() || !planned.in_valid) && { ...noiseOn(/in_data|in_last/), in_valid: false }),
    ...(output() && { out_ready: false, ...(planned.result_ready && { result_ready: false }) }),
  });
}

/** The handshake outputs of each cycle, which are all that an observer of the timing sees. */
export const timingOf = (cycles) =>
  cycles.map(({ outputs }) =>
    Object.keys(outputs)
      .filter((name) => /_(valid|ready)$/.test(name))
      .map((name) => outputs[name])
      .join(''),
  );

/**
 * The registers that may not be zero after a cycle in which the signals `high` are high, from any state and with any
 * inputs. Yosys ties those signals to 1 and folds the constants. A flip-flop whose input is then 0 is surely wiped.
 * A register that was tied is not listed.
 */
export async function registersLeftBy({ folder, entity }, high) {
  const ties = high.map((name) => `connect -set ${name} 1'1`).join('; ');
  await run([
    'yosys',
    '-q',
    '-p',
    `read_verilog ${folder}/core.v; prep -flatten -top ${entity}; memory_map; ${ties}; opt_expr -fine; write_json ${folder}/tied.json`,
  ]);
  const { cells, netnames } = JSON.parse(readFileSync(`${folder}/tied.json`, 'utf8')).modules[entity];
  const left = Object.values(cells).flatMap(({ connections: { D, Q = [] } }) =>
    Q.filter((bit, i) => bit !== '1' && D[i] !== '0'),
  );
  // A bit has a name in every signal that it is part of. Take the narrowest, and of those the outermost.
  const [widthOf, depthOf] = [(name) => netnames[name].bits.length, (name) => name.split('.').length];
  const names = Object.keys(netnames)
    .filter((name) => !/\$|\bn\d+_/.test(name))
    .sort((a, b) => widthOf(a) - widthOf(b) || depthOf(a) - depthOf(b) || a.length - b.length);
  return [...new Set(left.map((bit) => names.find((name) => netnames[name].bits.includes(bit)) ?? 'unnamed'))].sort();
}
