import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { type Command, ROOT, run } from '../../scripts/lib/shell.js';
import { LIBSODIUM_FLAGS } from '../../scripts/lib/toolchain.js';
import type { Trial } from '../work.js';

/** A program that times libraries in their own language, so that the pipe costs them nothing. See peers.cpp. */
export interface CompiledPeers {
  prepare(name: string, key: Uint8Array, iv: Uint8Array, data: Uint8Array, packets?: number): Promise<Trial>;
  /** In the C program only. */
  gigahertz(): Promise<number>;
  stop(): void;
}

/** Builds and starts a program, or says why it is left out. */
async function start(program: string, build: Command, leftOut: string): Promise<CompiledPeers | undefined> {
  try {
    await run(build);
  } catch (error) {
    if (process.env.SNOWMELT_STRICT) throw error;
    console.warn(`Left out ${leftOut}.`);
    return undefined;
  }
  const child = spawn(program, { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function ask(...words: (string | number)[]): Promise<string> {
    child.stdin.write(`${words.join(' ')}\n`);
    const { done, value } = await lines.next();
    if (done) throw new Error(`${program} stopped.`);
    return value;
  }
  return {
    async prepare(name, key, iv, data, packets = 1) {
      const inputs = [key, iv, data].map((bytes) => Buffer.from(bytes).toString('hex'));
      const [number, output] = (await ask('prepare', name, packets, ...inputs)).split(' ');
      return {
        output: () => Buffer.from(output, 'hex'),
        time: async (runs) => Number(await ask('time', number, runs)),
      };
    },
    gigahertz: async () => Number(await ask('clock')),
    stop: () => child.stdin.end(),
  };
}

export function startCPeers(): Promise<CompiledPeers | undefined> {
  const program = join(ROOT, 'build/bench-peers');
  const build = 'c++ -std=c++20 -O2 -Wall -Wextra -Werror bench/native/peers.cpp -lIPSec_MB -lcryptopp'.split(' ');
  const leftOut =
    'the C peers: they need x86-64, a C++ compiler, libipsec-mb-dev, libcrypto++-dev and libsodium 1.0.19 or later';
  return start(program, [...build, ...LIBSODIUM_FLAGS, '-o', program], leftOut);
}

export function startGoPeer(): Promise<CompiledPeers | undefined> {
  const program = join(ROOT, 'build/bench-go-peer');
  return start(program, ['go', 'build', '-C', 'bench/native/go', '-o', program], "Go's x/crypto: it needs Go");
}
