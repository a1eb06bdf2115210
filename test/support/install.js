// Clean copies and consumers of the package, as a user would get them.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { ROOT } from '../../scripts/lib/shell.js';

/** Without this run's own settings. */
const USER_ENVIRONMENT = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(SNOWMELT|VITEST|npm_(package|lifecycle|config_local)|INIT_CWD|NODE_ENV)/.test(name),
  ),
);

/** Runs a shell command, and returns all that it printed. */
export function shell(cwd, command, env = {}) {
  try {
    return execFileSync('sh', ['-c', `exec 2>&1; ${command}`], {
      cwd,
      env: { ...USER_ENVIRONMENT, NO_COLOR: '1', ...env },
      encoding: 'utf8',
      maxBuffer: 1 << 26,
    });
  } catch (error) {
    throw new Error(`${command} failed:\n${error.stdout}`);
  }
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'snowmelt-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A repository with one commit: the working tree, less what git ignores. */
export function makeCheckout(folder) {
  for (const path of shell(ROOT, 'git ls-files --cached --others --exclude-standard').trim().split('\n')) {
    if (existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(folder, path));
  }
  shell(
    folder,
    'git init -q && git add -A && git -c user.name=test -c user.email=test@example.invalid commit -qm copy',
  );
  return folder;
}

export function makeConsumer(folder, specifier, env) {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  shell(folder, `npm install --no-audit --no-fund ${specifier}`, env);
  return folder;
}
