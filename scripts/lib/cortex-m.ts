// Builds a portable cipher, freestanding, for a microcontroller.
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { C_FLAGS } from './native.js';
import { ROOT, run } from './shell.js';
import { llvmTool } from './toolchain.js';

export const CORTEX_CPUS = ['cortex-m3', 'cortex-m4'] as const;

const SOURCES = {
  chacha: ['core/chacha', 'portable/chacha'],
  sosemanuk: ['core/sosemanuk', 'portable/sosemanuk', 'portable/serpent'],
};

export type CortexCipher = keyof typeof SOURCES;

const FIRMWARE = 'test/native/cortex-m';

async function link(cpu: string, cipher: CortexCipher, name: string, more: readonly string[]): Promise<string> {
  const output = join(ROOT, `build/${cpu}/${cipher}-${name}.elf`);
  mkdirSync(dirname(output), { recursive: true });
  await run([
    llvmTool('clang'),
    '--no-default-config',
    ...`--target=arm-none-eabi -mcpu=${cpu} -mfloat-abi=soft -Os -ffreestanding -nostdlib -fuse-ld=lld`.split(' '),
    ...`-ffunction-sections -fdata-sections -Wl,--gc-sections,-T,${FIRMWARE}/flash.ld`.split(' '),
    ...C_FLAGS,
    '-DSNOWMELT_ONE_BACKEND',
    `-D${cipher.toUpperCase()}`,
    ...['core/keystream', ...SOURCES[cipher]].map((source) => `native/${source}.c`),
    `${FIRMWARE}/library.c`,
    `${FIRMWARE}/runtime.c`,
    ...more,
    '-o',
    output,
  ]);
  return output;
}

export function cortexFirmware(cpu: string, cipher: CortexCipher): Promise<string> {
  return link(cpu, cipher, 'firmware', ['native/core/steps.c', `${FIRMWARE}/main.c`, '-Wl,-e,reset']);
}

/** The flash that the cipher takes: its set-up, buffering, kernel, constants and the memory functions that they call. */
export async function cortexCodeBytes(cpu: string, cipher: CortexCipher): Promise<number> {
  const sections = await run([llvmTool('llvm-size'), '-A', await link(cpu, cipher, 'alone', ['-Wl,-e,cipher'])]);
  return Number(/^\.text +(\d+)/m.exec(sections)?.[1]);
}
