// Runs lines of bash on the built command, each in a folder of its own, with or without a terminal.
import { spawn } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { encrypt, generateIdentity } from 'snowmelt/age';
import { ROOT } from '../../scripts/lib/shell.js';
import { goAgeEnvironment } from '../../scripts/lib/toolchain.js';
import { seeded } from '../support/bytes.js';
import { scratchFolder } from '../support/install.js';
import { PLUGIN_FOLDER } from '../support/plugins.js';

export const COMMAND = join(ROOT, 'dist/command/snowmelt.cjs');
/** What runs the command. `npm run check:release` also names Bun here. */
export const RUNTIME = process.env.SNOWMELT_COMMAND_RUNTIME ?? process.execPath;
export const IS_BUN = RUNTIME.endsWith('bun');
export const PASSPHRASE = 'pässword 🔑';
export const NOTE = 'A short note.\n';
/** Four chunks, the last of them short. */
export const DATA = Buffer.from(seeded(1).bytes(200_000));
export const KEYS = { a: generateIdentity(), b: generateIdentity(), pq: generateIdentity({ postQuantum: true }) };

const scratch = scratchFolder();

async function filesOfEveryFolder() {
  const [toA, cheaply] = [{ recipients: KEYS.a.recipient }, { passphrase: PASSPHRASE, workFactor: 8 }];
  const sealed = await encrypt(DATA, toA);
  const damaged = sealed.slice();
  damaged[150_000] ^= 1;
  return {
    note: NOTE,
    data: DATA,
    'a.key': `# a comment\n${KEYS.a.identity}\n`,
    'b.key': `${KEYS.b.identity}\n`,
    'pq.key': `${KEYS.pq.identity}\n`,
    'a.locked': await encrypt(KEYS.a.identity, cheaply),
    'b.locked': await encrypt(KEYS.b.identity, { ...cheaply, armor: true }),
    'note.age': await encrypt(NOTE, toA),
    'note.asc': await encrypt(NOTE, { ...toA, armor: true }),
    'note.pass': await encrypt(NOTE, cheaply),
    'data.age': sealed,
    'damaged.age': damaged,
  };
}

/** What new folders are filled from. */
export const TEMPLATE = join(scratch, 'template');
mkdirSync(TEMPLATE);
for (const [name, content] of Object.entries(await filesOfEveryFolder())) writeFileSync(join(TEMPLATE, name), content);

/** With the files that a line may name, or else with all. */
export function newFolder(line) {
  const folder = mkdtempSync(join(scratch, 'case-'));
  const names = readdirSync(TEMPLATE).filter((name) => line?.includes(name.replace(/\.pub$/, '')) ?? true);
  for (const name of names) copyFileSync(join(TEMPLATE, name), join(folder, name));
  return folder;
}

function programs(name, commands) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  for (const [program, command] of Object.entries(commands))
    writeFileSync(join(folder, program), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  return folder;
}

const ours = `"${RUNTIME}" "${COMMAND}"`;

/** In a line, `crypt`, `keygen` and `inspect` are the commands under test, and `peer` is the other side's `crypt`. */
const SIDES = {
  ours: programs('ours', { crypt: ours, keygen: `${ours} keygen`, inspect: `${ours} inspect`, peer: 'age' }),
  go: programs('go', { crypt: 'age', keygen: 'age-keygen', inspect: 'age-inspect', peer: ours }),
};

/** Some versions of Node parse extra certificates at each start, which takes as long as the command does. */
export const ENVIRONMENT = { ...goAgeEnvironment(), NODE_EXTRA_CA_CERTS: undefined };
ENVIRONMENT.PATH = `${PLUGIN_FOLDER}${delimiter}${ENVIRONMENT.PATH}`;

function settings(side, cwd) {
  const [A, B, PQ] = Object.values(KEYS).map(({ recipient }) => recipient);
  return {
    cwd,
    env: { ...ENVIRONMENT, PATH: `${SIDES[side]}${delimiter}${ENVIRONMENT.PATH}`, SHELL: '/bin/bash', A, B, PQ },
  };
}

/** Resolves when the child has ended and all its output has come. */
export function resultOf(child) {
  const [stdout, stderr] = [[], []];
  child.stdout?.on('data', (bytes) => stdout.push(bytes));
  child.stderr?.on('data', (bytes) => stderr.push(bytes));
  // It need not read all that it is sent.
  child.stdin?.on('error', () => {});
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (status, signal) => {
      const bytes = Buffer.concat(stdout);
      resolve({ status, signal, bytes, stdout: `${bytes}`, stderr: `${Buffer.concat(stderr)}` });
    });
  });
}

/** In a session of its own, and so with no terminal, even if the tests have one. */
export function bash(line, side = 'ours', cwd = newFolder(line)) {
  const options = { ...settings(side, cwd), detached: true, stdio: ['ignore', 'pipe', 'pipe'] };
  return resultOf(spawn('bash', ['-o', 'pipefail', '-c', `umask 022; ${line}`], options));
}

/** `flags` are for the runtime. */
export const start = (args, cwd, { flags = [], ...options } = {}) =>
  spawn(RUNTIME, [...flags, COMMAND, ...args], { cwd, env: ENVIRONMENT, detached: true, ...options });

/**
 * Runs a line on a new terminal. Each step of `dialogue` waits for a pattern in what is shown after the step before,
 * and then types its keys, or what its function returns. Gives all that was shown, with plain line ends.
 */
export async function onTerminal(line, dialogue = [], side = 'ours', cwd = newFolder(line)) {
  const child = spawn('script', ['-qec', `set -o pipefail; ${line}`, '/dev/null'], {
    ...settings(side, cwd),
    timeout: 55_000,
  });
  const steps = [...dialogue];
  let shown = '';
  child.stdout.on('data', (bytes) => {
    shown += bytes;
    if (!steps[0]?.[0].test(shown)) return;
    const [, answer] = steps.shift();
    shown = '';
    child.stdin.write((typeof answer === 'function' ? answer() : answer) ?? '');
  });
  const { status, stdout } = await resultOf(child);
  if (steps.length > 0) throw new Error(`${steps[0][0]} was never shown, only: ${stdout}`);
  return { status, screen: stdout.replaceAll('\r\n', '\n') };
}

/** An answer to either command's prompt. */
export const typed = (text = PASSPHRASE) => [/(Enter|Confirm) passphrase.*: $/, `${text}\r`];
