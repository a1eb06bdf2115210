// The builds of test/native/runner.c: the addon's C, without Node, for other CPUs and for checkers.
import { buildNative, hostCompiler, type NativeBuild } from './native.js';
import type { Command } from './shell.js';
import { llvmTool, zigCompiler } from './toolchain.js';

interface Runner extends Pick<NativeBuild, 'arch' | 'compiler' | 'flags' | 'linkFlags'> {
  readonly launcher?: Command;
}

/** Has the compiler report the address of every load and store; zig's driver lacks these options. */
const TRACE = ['type=3', 'trace-loads', 'trace-stores']
  .flatMap((option) => ['-Xclang', `-fsanitize-coverage-${option}`])
  .concat('-DSNOWMELT_TRACE');

const host = (flags: string[], compiler: Command = hostCompiler()): Runner => ({ arch: process.arch, compiler, flags });

// -seed and -R fix the guest's random bytes and addresses, so that traces can be compared.
const arm64 = (flags: string[] = []): Runner => ({
  arch: 'arm64',
  compiler: zigCompiler('aarch64-linux-musl'),
  flags,
  launcher: ['qemu-aarch64', '-cpu', 'cortex-a53', '-seed', '1', '-R', '0xf0000000'],
});

const armv7 = (flags: string[] = []): Runner => ({
  arch: 'arm',
  compiler: [...zigCompiler('arm-linux-musleabihf'), '-mcpu=generic+v7a+vfp3d16-neon'],
  flags,
  launcher: ['qemu-arm', '-cpu', 'cortex-a7', '-seed', '1'],
});

const RUNNERS = {
  host: () => ({ ...host([]), linkFlags: ['-Wl,-z,now'] }),
  // As scripts/release.ts compiles it.
  released: () => ({ ...host([], zigCompiler('x86_64-linux-gnu.2.17')), linkFlags: ['-Wl,-z,now'] }),
  'valgrind-as-released': () => ({
    ...host(['-gdwarf-4', '-DSNOWMELT_VALGRIND', '-idirafter', '/usr/include'], zigCompiler('x86_64-linux-gnu.2.17')),
    launcher: ['valgrind', '-q', '--error-exitcode=9'],
  }),
  sanitized: () => host(['-g', '-fsanitize=address,undefined', '-fno-sanitize-recover=all']),
  valgrind: () => ({
    ...host(['-gdwarf-4', '-DSNOWMELT_VALGRIND']),
    launcher: ['valgrind', '-q', '--error-exitcode=9'],
  }),
  msan: () =>
    host(['-g', '-DSNOWMELT_MSAN', '-fsanitize=memory', '-fno-sanitize-memory-param-retval'], [llvmTool('clang')]),
  arm64: () => arm64(),
  armv7: () => armv7(),
  'arm64-traced': () => arm64(TRACE),
  'armv7-traced': () => armv7(TRACE),
} satisfies Record<string, () => Runner>;

export type RunnerName = keyof typeof RUNNERS;

/** Builds a runner if need be. `launcherFlags` go to its emulator or checker. */
export async function runnerCommand(name: RunnerName, launcherFlags: Command = []): Promise<Command> {
  const { launcher = [], ...build }: Runner = RUNNERS[name]();
  const program = await buildNative({ ...build, output: `build/runner-${name}`, mains: ['test/native/runner.c'] });
  return [...launcher, ...launcherFlags, program];
}
