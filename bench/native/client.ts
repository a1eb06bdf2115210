import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ROOT, run } from '../../scripts/lib/shell.js';
import type { Trial } from '../work.js';

export interface CPeers {
  /** `name` is one of those in peers.cpp. The time is taken in C, so the pipe costs the peer nothing. */
  prepare(name: string, key: Uint8Array, iv: Uint8Array, data: Uint8Array): Promise<Trial>;
  gigahertz(): Promise<number>;
  stop(): void;
}

const PROGRAM = join(ROOT, 'build/bench-peers');

/** Builds and starts the C peers, or says why they are left out. */
export async function startCPeers(): Promise<CPeers | undefined> {
  try {
    await run([
      'c++',
      '-std=c++20',
      '-O2',
      '-Wall',
      '-Wextra',
      '-Werror',
      'bench/native/peers.cpp',
      '-lIPSec_MB',
      '-lcryptopp',
      '-o',
      PROGRAM,
    ]);
  } catch (error) {
    if (process.env.SNOWMELT_STRICT) throw error;
    console.warn('Left out the C peers: they need x86-64, a C++ compiler, libipsec-mb-dev and libcrypto++-dev.');
    return undefined;
  }
  const child = spawn(PROGRAM, { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function ask(...words: (string | number)[]): Promise<string> {
    child.stdin.write(`${words.join(' ')}\n`);
    const { done, value } = await lines.next();
    if (done) throw new Error('The C peers stopped.');
    return value;
  }
  return {
    async prepare(name, ...inputs) {
      const [number, output] = (
        await ask('prepare', name, ...inputs.map((bytes) => Buffer.from(bytes).toString('hex')))
      ).split(' ');
      return {
        output: () => Buffer.from(output, 'hex'),
        time: async (runs) => Number(await ask('time', number, runs)),
      };
    },
    gigahertz: async () => Number(await ask('clock')),
    stop: () => child.stdin.end(),
  };
}
