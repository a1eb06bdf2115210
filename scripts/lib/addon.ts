import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildNative, hostCompiler } from './native.js';
import { type Command, filesIn, fingerprint, ROOT } from './shell.js';

/** Named for its source, so that JavaScript from another version, as in a stale bundle, never loads it. */
export const ADDON_FILE = `snowmelt-${fingerprint(filesIn('native', /\.[ch]$/)).slice(0, 8)}.node`;

/** Binding a symbol lazily would save registers, secrets included, below the part of the stack that is wiped. */
const LINK_FLAGS: Readonly<Record<string, readonly string[]>> = {
  darwin: ['-Wl,-undefined,dynamic_lookup', `-Wl,-install_name,${ADDON_FILE}`],
  win32: [],
};

/** `target` starts with a `process.platform` and a `process.arch`, joined by a hyphen. */
export function buildAddon(folder: string, target: string, compiler: Command, flags: string[] = []): Promise<string> {
  const [platform, arch] = target.split('-');
  const { include_dir } = createRequire(import.meta.url)('node-api-headers') as { include_dir: string };
  return buildNative({
    output: `${folder}/${target}/${ADDON_FILE}`,
    cache: `${folder}-${target}`,
    arch,
    compiler,
    mains: ['addon', 'addon_threads', 'pages', 'napi_windows', 'pool', 'file_run', 'unnamed_file', 'pipes'].map(
      (name) => `native/binding/${name}.c`,
    ),
    flags: ['-isystem', include_dir, ...flags],
    linkFlags: ['-shared', ...(LINK_FLAGS[platform] ?? ['-pthread', '-Wl,-z,now'])],
  });
}

/** Warnings are errors only if `isStrict`: a user's newer compiler may have ones that ours lack. */
export async function buildHostAddon(isStrict: boolean): Promise<void> {
  try {
    await buildAddon(
      'prebuilds',
      `${process.platform}-${process.arch}`,
      hostCompiler(),
      isStrict ? [] : ['-Wno-error'],
    );
    for (const path of filesIn('prebuilds', /\.node$/)) if (!path.endsWith(ADDON_FILE)) rmSync(join(ROOT, path));
  } catch (error) {
    rmSync(join(ROOT, 'prebuilds'), { recursive: true, force: true });
    throw error;
  }
}
