// Installs copies of age-plugin.cjs, each under a name of its own and with its own script.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toBech32 } from '../../src/formats/age/keys/bech32.js';
import { until } from './events.js';
import { scratchFolder } from './install.js';

/** To be put on PATH. */
export const PLUGIN_FOLDER = scratchFolder();

export const base64 = (text) => Buffer.from(text).toString('base64').replaceAll('=', '');

/** The text of one message. */
export const message = (words, body = '') => `-> ${words}\n${base64(body).replace(/.{64}/g, '$&\n')}\n`;

export const WORK = { work: true };

function isAlive(pid) {
  try {
    // The state follows the name. Z is a process that has ended, and whose parent has not asked yet.
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

let count = 0;

export function newPlugin(steps = [WORK], { folder = PLUGIN_FOLDER, name = `test1-${count++}` } = {}) {
  const path = join(folder, `age-plugin-${name}`);
  const program = `"${process.execPath}" "${join(import.meta.dirname, 'age-plugin.cjs')}" "${path}"`;
  writeFileSync(path, `#!/bin/sh\nNODE_EXTRA_CA_CERTS= exec ${program} "$@"\n`, { mode: 0o755 });
  writeFileSync(`${path}.json`, JSON.stringify(steps));
  function logged(field) {
    const lines = existsSync(`${path}.log`) ? readFileSync(`${path}.log`, 'utf8').split('\n').slice(0, -1) : [];
    return lines.flatMap((line) => JSON.parse(line)[field] ?? []);
  }
  const data = Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
  return {
    name,
    path,
    program: `age-plugin-${name}`,
    recipient: toBech32(`age1${name}`, data),
    identity: toBech32(`age-plugin-${name}-`, data).toUpperCase(),
    starts: () => logged('start'),
    /** Each as its words, and its body as text after a semicolon. */
    received: () =>
      logged('message').map(({ words, body }) => (body ? `${words}; ${Buffer.from(body, 'base64')}` : words)),
    isRunning: () => logged('start').some(({ pid }) => isAlive(pid)),
    untilHanging: () => until(() => logged('isHanging').length > 0),
  };
}
