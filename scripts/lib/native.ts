// Compiles the native code for the addon and for the programs that check it.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Command, filesIn, fingerprint, inParallel, ROOT, run } from './shell.js';

export const C_FLAGS = ['-std=c11', '-Wall', '-Wextra', '-Wpedantic', '-Wvla', '-Werror', '-Inative'];

const KERNEL_FOLDERS: Readonly<Record<string, readonly string[]>> = {
  x64: ['avx2', 'avx512'],
  arm64: ['neon'],
  arm: ['neon'],
};

export function sourcesIn(...folders: string[]): string[] {
  return folders.flatMap((folder) => filesIn(`native/${folder}`, /\.c$/));
}

export interface NativeBuild {
  /** From the project's root. */
  readonly output: string;
  /** Names the folder of its objects, if the output's name changes. */
  readonly cache?: string;
  /** As in `process.arch`. */
  readonly arch: string;
  readonly compiler: Command;
  /** The files with the entry points; the library's own sources are added. */
  readonly mains: readonly string[];
  readonly flags?: readonly string[];
  readonly linkFlags?: readonly string[];
}

/** Recompiles only the files that changed. A failed build leaves no stale output. */
export async function buildNative(build: NativeBuild): Promise<string> {
  const { arch, compiler, mains, flags = [], linkFlags = [] } = build;
  const output = join(ROOT, build.output);
  const binding = ['call', 'cpu', 'dispatch'].map((name) => `native/binding/${name}.c`);
  const sources = [...sourcesIn('core', 'portable', ...(KERNEL_FOLDERS[arch] ?? [])), ...binding, ...mains];
  const common = [
    ...C_FLAGS,
    '-O2',
    '-fPIC',
    '-fvisibility=hidden',
    '-D_POSIX_C_SOURCE=200809L',
    '-D_FILE_OFFSET_BITS=64',
    ...flags,
  ];
  const settings = fingerprint(filesIn('native', /\.h$/), arch, ...compiler, ...common);
  const folder = join(ROOT, 'build', 'objects', (build.cache ?? build.output).replace(/\W/g, '-'));
  const objectOf = (source: string): string => join(folder, `${fingerprint([source], settings)}.o`);

  const stamp = join(folder, 'linked');
  const wanted = fingerprint(sources, settings, ...linkFlags);
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return output;
  rmSync(output, { force: true });
  mkdirSync(folder, { recursive: true });
  mkdirSync(dirname(output), { recursive: true });

  await inParallel(sources, async (source) => {
    // NEON is optional on ARMv7, so only the kernels that dispatch guards may use it.
    const neon = arch === 'arm' && source.startsWith('native/neon/') ? neonFlags(compiler) : [];
    if (!existsSync(objectOf(source)))
      await run([...compiler, ...common, ...neon, '-c', source, '-o', objectOf(source)]);
  });
  await run([...compiler, ...flags, ...sources.map(objectOf), ...linkFlags, '-o', output]);
  writeFileSync(stamp, wanted);
  return output;
}

function neonFlags(compiler: Command): string[] {
  return compiler.includes('-target') ? ['-mcpu=generic+v7a+neon'] : ['-march=armv7-a', '-mfpu=neon'];
}

export function hostCompiler(): Command {
  return (process.env.CC || 'cc').split(' ');
}
