// What can be said of Arm without one: llvm-mca's cycles for the instructions that qemu ran, and code sizes.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CORTEX_CPUS, cortexCodeBytes } from '../scripts/lib/cortex-m.js';
import { ALGORITHMS } from '../scripts/lib/exports.js';
import { runnerCommand } from '../scripts/lib/runners.js';
import { ROOT, run } from '../scripts/lib/shell.js';
import { llvmTool } from '../scripts/lib/toolchain.js';
import * as layout from '../src/generated/layout.js';
import { markdown } from './table.js';

const CPUS = ['cortex-a53', 'neoverse-n1', 'neoverse-v2'];
const SCRATCH = join(ROOT, 'build/arm-estimate');
type Fields = Record<number, number>;

const cipher = (rounds: number, nonceLength: number): Fields => ({
  [layout.STEPS]: layout.STEP_SET_KEY | layout.STEP_START | layout.STEP_ENCRYPT,
  [layout.VARIANT]: rounds,
  [layout.NONCE_LENGTH]: nonceLength,
});

type Call = [algorithm: string, length: number, fields: Fields, table?: number[]];

/** Records of one size, 2 KiB apart, in the layout of native/core/batch.h. */
function batch(
  name: string,
  count: number,
  entry: [length: number, second: number, flags: number],
  fields: Fields,
): Call {
  const table = Array.from({ length: count }, (_, i) => [256 + 2048 * i, ...entry]).flat();
  const request = { ...fields, [layout.STEPS]: layout.STEP_EACH_ENTRY, [layout.ENTRY_COUNT]: count };
  return [name, 2048 * count + 4 * table.length, request, table];
}

const CALLS: Record<string, Call> = {
  'ChaCha20, 4 KiB': ['chacha', 4096, cipher(20, 12)],
  'Salsa20, 4 KiB': ['salsa', 4096, cipher(20, 8)],
  'SOSEMANUK, 4 KiB': ['sosemanuk', 4096, cipher(0, 16)],
  'SHA3-256, `hashMany`': batch('sponge_batch', 8, [1500, 32, layout.SPONGE_ENDS_MESSAGE], { [layout.VARIANT]: 0x688 }),
  'ChaCha20-Poly1305, `sealMany` of 64 B': batch('chacha_poly1305_packets', 16, [64, 0, 0], {}),
  X25519: ['x25519', 32, { [layout.STEPS]: layout.STEP_PERFORM }],
};

/** In the wire format of test/native/runner.c. */
function requestFor([name, length, fields, table = []]: Call): Uint8Array {
  const words = new Uint32Array(5 + (layout.REQUEST_BYTES + length) / 4);
  words.set([length, length, 1, 0, 0]);
  Object.assign(words.subarray(5), fields, {
    [layout.ALGORITHM]: ALGORITHMS.find((algorithm) => algorithm.name === name)?.id,
    [layout.IN_LENGTH]: length,
    [layout.OUT_LENGTH]: length,
    [layout.KEY_LENGTH]: 32,
    [layout.TAG_LENGTH]: layout.TAG_BYTES,
  });
  words.set(table, words.length - table.length);
  return new Uint8Array(words.buffer);
}

async function instructionsOf(program: string): Promise<Map<number, string>> {
  const listing = await run([llvmTool('llvm-objdump'), '-d', '--no-show-raw-insn', program]);
  const lines = [...listing.matchAll(/^ *([0-9a-f]+):\s+(.*)/gm)];
  // llvm-mca charges a call 100 cycles, and needs no real targets.
  const plain = (text: string): string => (/^(bl|blr|ret)\b/.test(text) ? 'nop' : text.replace(/0x\w+ <.*/, '0'));
  return new Map(lines.map(([, address, text]) => [Number.parseInt(address, 16), plain(text)]));
}

async function cyclesOn(backend: string, request: Uint8Array): Promise<number[]> {
  const command = await runnerCommand('arm64', ['-singlestep', '-d', 'exec,nochain', '-D', `${SCRATCH}.log`]);
  const instructions = await instructionsOf(command.at(-1) as string);
  writeFileSync(`${SCRATCH}.in`, request);
  await run(['sh', '-c', '"$@" <"$0"', `${SCRATCH}.in`, ...command, 'secret', backend]);
  const addresses = await run([
    'awk',
    '-F/',
    '/ wipe_stack$/ { exit } / run_request$/ { on = 1 } on { print $2 }',
    `${SCRATCH}.log`,
  ]);
  const trace = addresses.split('\n').map((address) => instructions.get(Number.parseInt(address, 16)));
  writeFileSync(`${SCRATCH}.s`, trace.join('\n'));

  const cycles: number[] = [];
  for (const cpu of CPUS) {
    const options = ['-mtriple=aarch64', `-mcpu=${cpu}`, '-iterations=1', '-all-views=false', '-summary-view'];
    cycles.push(
      Number(/Total Cycles: +(\d+)/.exec(await run([llvmTool('llvm-mca'), ...options, `${SCRATCH}.s`]))?.[1]),
    );
  }
  return cycles;
}

export async function armEstimates(): Promise<string> {
  const ratios = [['Estimated speed, `neon` ÷ `portable`', ...CPUS]];
  for (const [name, call] of Object.entries(CALLS)) {
    const [neon, portable] = [await cyclesOn('neon', requestFor(call)), await cyclesOn('portable', requestFor(call))];
    ratios.push([name, ...neon.map((cycles, i) => `${(portable[i] / cycles).toFixed(2)}×`)]);
  }
  const sizes = [['Portable C, clang -Os (bytes of flash)', ...CORTEX_CPUS]];
  for (const [name, cipher] of [
    ['ChaCha20', 'chacha'],
    ['SOSEMANUK, constant time', 'sosemanuk'],
  ] as const) {
    const bytes = await Promise.all(CORTEX_CPUS.map((cpu) => cortexCodeBytes(cpu, cipher)));
    sizes.push([name, ...bytes.map((count) => count.toLocaleString('en-US'))]);
  }
  return `${markdown(ratios)}\n\n${markdown(sizes)}`;
}
