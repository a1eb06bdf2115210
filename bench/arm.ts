// What can be said of Arm without one: llvm-mca's cycles for the instructions that qemu ran, and code sizes.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CORTEX_CPUS, cortexCodeBytes } from '../scripts/lib/cortex-m.js';
import { ALGORITHMS } from '../scripts/lib/exports.js';
import { runnerCommand } from '../scripts/lib/runners.js';
import { ROOT, run } from '../scripts/lib/shell.js';
import { llvmTool } from '../scripts/lib/toolchain.js';
import * as layout from '../src/engine/layout.js';
import { markdown } from './table.js';

const CPUS = ['cortex-a53', 'neoverse-n1', 'neoverse-v2'];
const SCRATCH = join(ROOT, 'build/arm-estimate');
const WHOLE = layout.SET_KEY | layout.START | layout.ENCRYPT;
const FULL_BATCH = new Uint8Array(Uint16Array.of(...Array<number>(8).fill(1768), 8).buffer);

/** Each is an algorithm, its steps, variant, nonce and length. */
const CALLS: Record<string, [string, number, number, Uint8Array, number]> = {
  'ChaCha20, 4 KiB': ['chacha', WHOLE, 20, new Uint8Array(12), 4096],
  'Salsa20, 4 KiB': ['salsa', WHOLE, 20, new Uint8Array(8), 4096],
  'SOSEMANUK, 4 KiB': ['sosemanuk', WHOLE, 0, new Uint8Array(16), 4096],
  'SHA3-256, `hashMany`': ['sponge_batch', layout.ENCRYPT, 0x688, FULL_BATCH, layout.WINDOW_BYTES],
  X25519: ['x25519', layout.ENCRYPT, 0, new Uint8Array(0), 32],
};

/** In the wire format of test/native/runner.c. */
function requestFor([name, steps, variant, nonce, length]: (typeof CALLS)[string]): Uint8Array {
  const id = ALGORITHMS.findIndex((algorithm) => algorithm.name === name);
  const words = new Uint32Array(5 + (layout.STATE_AT + length) / 4);
  words.set([length, length, 1, 0, 0, id, steps, length, variant, 32, nonce.length]);
  const bytes = new Uint8Array(words.buffer);
  bytes.set(nonce, 20 + layout.NONCE_AT);
  return bytes;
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
    '/ wipe_stack$/ { exit } / run_steps$/ { on = 1 } on { print $2 }',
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
