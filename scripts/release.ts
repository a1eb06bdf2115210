// Packs a file with prebuilt addons, which installs with no script and no compiler. Arguments pick targets by name.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ADDON_FILE, buildAddon } from './lib/addon.js';
import { ROOT, run } from './lib/shell.js';
import { zigCompiler } from './lib/toolchain.js';

/** The folder that src/platform/node.ts looks in, and zig's name for the target. */
const TARGETS: Readonly<Record<string, readonly string[]>> = {
  'linux-x64': ['x86_64-linux-gnu.2.17'],
  'linux-x64-musl': ['x86_64-linux-musl'],
  'linux-arm64': ['aarch64-linux-gnu.2.17'],
  'linux-arm64-musl': ['aarch64-linux-musl'],
  'linux-arm': ['arm-linux-gnueabihf.2.17', '-mcpu=generic+v7a+vfp3d16-neon'],
  'darwin-arm64': ['aarch64-macos.11.0'],
  'darwin-x64': ['x86_64-macos.11.0'],
  'win32-x64': ['x86_64-windows-gnu'],
};

const stage = join(ROOT, 'build/package');
rmSync(stage, { recursive: true, force: true });
mkdirSync(stage, { recursive: true });

for (const target of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TARGETS)) {
  if (!(target in TARGETS)) throw new Error(`${target} is not one of ${Object.keys(TARGETS).join(', ')}.`);
  const [triple, ...flags] = TARGETS[target];
  console.warn(`Building the addon for ${target}.`);
  // Debugging information would record this machine's paths.
  const addon = await buildAddon('build/prebuilds', target, [...zigCompiler(triple), ...flags, '-g0', '-s']);
  cpSync(addon, join(stage, 'prebuilds', target, ADDON_FILE));
}

const { scripts, devDependencies, ...manifest } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
writeFileSync(join(stage, 'package.json'), `${JSON.stringify(manifest, undefined, 2)}\n`);
for (const path of ['dist', 'docs', 'README.md', 'CHANGELOG.md', 'LICENSE'])
  cpSync(join(ROOT, path), join(stage, path), { recursive: true });
console.log(join(ROOT, (await run(['npm', 'pack', '--silent', stage])).trim()));
