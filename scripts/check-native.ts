// Runs the tests of the primitives on the addon's C under emulators and sanitizers. Arguments pick runs by name.
import { backendsByCpuInfo, without } from './lib/cpu.js';
import { type RunnerName, runnerCommand } from './lib/runners.js';
import { runShowing } from './lib/shell.js';

interface Run {
  readonly runner: RunnerName;
  readonly backends: readonly string[];
  /** `stack` also checks the wipe, which a sanitizer's larger frames would defeat. */
  readonly mode: 'serve' | 'stack';
  readonly features?: number;
}

const here = backendsByCpuInfo();

const RUNS: Readonly<Record<string, Run>> = {
  sanitizers: { runner: 'sanitized', mode: 'serve', backends: here },
  stack: { runner: 'host', mode: 'stack', backends: here },
  'without-vaes': { runner: 'sanitized', mode: 'serve', backends: here.slice(0, 1), features: without('ifma', 'vaes') },
  'without-vaes-stack': {
    runner: 'host',
    mode: 'stack',
    backends: here.slice(0, 1),
    features: without('ifma', 'vaes'),
  },
  'without-aes': { runner: 'host', mode: 'serve', backends: here.slice(0, 1), features: without('aes', 'vaes') },
  'arm64-without-aes': { runner: 'arm64', mode: 'stack', backends: ['neon'], features: without('aes') },
  arm64: { runner: 'arm64', mode: 'stack', backends: ['neon', 'portable'] },
  armv7: { runner: 'armv7', mode: 'stack', backends: ['neon', 'portable'] },
};

if (!here.includes('avx512')) console.warn('Skipped: the AVX-512 kernels, which this CPU and qemu cannot run.');

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(RUNS)) {
  const { runner, mode, backends, features = without() } = RUNS[name];
  console.log(`${name}: ${backends.join(', ')}`);
  runShowing(['npx', 'vitest', 'run', '--mode', 'runner'], {
    ...process.env,
    SNOWMELT_RUNNER: JSON.stringify([...(await runnerCommand(runner)), mode, `${features}`]),
    SNOWMELT_TEST_BACKENDS: backends.join(','),
  });
}
