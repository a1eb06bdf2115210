// Runs the tests of the primitives under emulators and sanitizers, and as on older CPUs. Arguments pick runs by name.
import { backendsByCpuInfo, without } from './lib/cpu.js';
import { type RunnerName, runnerCommand } from './lib/runners.js';
import { type Command, inParallel, run } from './lib/shell.js';
import { newestNodeEnvironment } from './lib/toolchain.js';

interface Run {
  readonly runner: RunnerName;
  readonly backends: readonly string[];
  /** `stack` also checks the wipe, which a sanitizer's larger frames would defeat. */
  readonly mode: 'serve' | 'stack';
  readonly features?: number;
}

const here = backendsByCpuInfo();

const RUNS: Readonly<Record<string, Run>> = {
  arm64: { runner: 'arm64', mode: 'stack', backends: ['neon'] },
  sanitizers: { runner: 'sanitized', mode: 'serve', backends: here },
  stack: { runner: 'host', mode: 'stack', backends: here },
  'without-vaes': {
    runner: 'sanitized',
    mode: 'serve',
    backends: here.slice(0, 1),
    features: without('ifma', 'vaes', 'sha', 'splitsVectors'),
  },
  'without-aes': { runner: 'host', mode: 'serve', backends: here.slice(0, 1), features: without('aes', 'vaes', 'sha') },
};

/** These run only by name, as does `js-whole`, which is every backend test on js. */
const RELEASE_RUNS: typeof RUNS = {
  'as-released': { runner: 'released', mode: 'stack', backends: here },
  'arm64-without-aes': { runner: 'arm64', mode: 'stack', backends: ['neon'], features: without('aes', 'sha') },
  'without-vaes-stack': {
    runner: 'host',
    mode: 'stack',
    backends: here.slice(0, 1),
    features: without('ifma', 'vaes', 'sha', 'splitsVectors'),
  },
  armv7: { runner: 'armv7', mode: 'stack', backends: ['neon'] },
  'armv7-portable': { runner: 'armv7', mode: 'stack', backends: ['portable'] },
  'arm64-portable': { runner: 'arm64', mode: 'stack', backends: ['portable'] },
};

if (!here.includes('avx512')) console.warn('Skipped: the AVX-512 kernels, which this CPU and qemu cannot run.');

/** Which code V8 makes of the wasm depends on the CPU and on the compiler, and short tests may see only one. */
const BASELINE = '--no-enable-avx --no-wasm-tier-up --no-wasm-dynamic-tiering';
const OPTIMISED = '--no-enable-avx --no-liftoff';

const WASM_RUNS: Readonly<Record<string, { readonly flags: string; readonly form: 'plain' | 'relaxed' }>> = {
  'wasm-baseline-without-avx': { flags: BASELINE, form: 'plain' },
  'wasm-optimised-without-avx': { flags: OPTIMISED, form: 'plain' },
  'relaxed-baseline-without-avx': { flags: BASELINE, form: 'relaxed' },
  'relaxed-optimised-without-avx': { flags: OPTIMISED, form: 'relaxed' },
};

/** Runs that share a runner share its one build. */
const builds: Partial<Record<RunnerName, Promise<Command>>> = {};

async function settingsFor(name: string): Promise<NodeJS.ProcessEnv> {
  if (name in WASM_RUNS) {
    const { flags, form } = WASM_RUNS[name];
    // Node 20 has no relaxed SIMD.
    const node = form === 'relaxed' ? newestNodeEnvironment() : {};
    return { ...node, SNOWMELT_V8_FLAGS: flags, SNOWMELT_TEST_SIMD: form, SNOWMELT_TEST_BACKENDS: 'wasm' };
  }
  if (name.startsWith('js')) return { SNOWMELT_TEST_BACKENDS: 'js' };
  const { runner, mode, backends, features = without() } = RUNS[name] ?? RELEASE_RUNS[name];
  builds[runner] ??= runnerCommand(runner);
  return {
    SNOWMELT_RUNNER: JSON.stringify([...(await builds[runner]), mode, `${features}`]),
    SNOWMELT_TEST_BACKENDS: backends.join(','),
  };
}

const names = process.argv.length > 2 ? process.argv.slice(2) : ['js', ...Object.keys({ ...RUNS, ...WASM_RUNS })];
// A run waits for its runner or the reverse, so it keeps only one core busy.
await inParallel(names, async (name) => {
  const env = await settingsFor(name);
  const suite = name === 'js-whole' ? ['--testNamePattern', ' on js\\b'] : ['--mode', 'primitives'];
  const command = ['npx', 'vitest', 'run', ...suite, '--reporter=dot', '--maxWorkers=1'];
  const output = await run(command, { ...process.env, ...env });
  console.log(`${name} (${env.SNOWMELT_TEST_BACKENDS}):\n${output.slice(output.lastIndexOf('Test Files'))}`);
});
