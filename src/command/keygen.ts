import { fchmodSync, rmSync, writeFileSync } from 'node:fs';
import { generateIdentity } from 'snowmelt/age';
import { inputIn, readFlags } from './flags.js';
import { cannot, Failure, print, quoted, say, warn } from './messages.js';
import { checkOutputName } from './output.js';
import { publicKeysIn } from './recipients.js';
import { IS_WINDOWS, isTerminal, STDOUT, statsOf } from './system.js';

/** Never replaces an existing file, since that could be the only copy of a key. */
async function deliver(path: string, text: string): Promise<void> {
  if (path === '') return print(text);
  checkOutputName(path);
  try {
    // Synced, since data may be encrypted to this key a moment later.
    writeFileSync(path, text, { flag: 'wx', mode: 0o600, flush: true });
  } catch (error) {
    if (['write', 'fsync', 'close'].includes(Object(error).syscall)) rmSync(path, { force: true });
    throw cannot(`create ${quoted(path)}`, error);
  }
}

/** For `>`, the shell creates a file with the umask's permissions, which usually let every user read it. */
function makeRedirectedFilePrivate(): void {
  const stats = IS_WINDOWS ? undefined : statsOf(STDOUT);
  if (!stats?.isFile() || (stats.mode & 0o077) === 0) return;
  try {
    fchmodSync(STDOUT, 0o600);
  } catch (error) {
    throw cannot('keep other users from reading the file that would get this key', error);
  }
  warn('Other users could read the file that gets this key, so its mode is now 0600.');
}

/** The local time in RFC 3339 format. */
function localTime(now = new Date()): string {
  const minutes = -now.getTimezoneOffset();
  const offset = new Date(60_000 * Math.abs(minutes)).toISOString().slice(11, 16);
  const zone = minutes === 0 ? 'Z' : `${minutes < 0 ? '-' : '+'}${offset}`;
  return new Date(now.getTime() + 60_000 * minutes).toISOString().slice(0, 19) + zone;
}

async function generate(path: string, postQuantum: boolean): Promise<void> {
  if (path === '') makeRedirectedFilePrivate();
  const { identity, recipient } = generateIdentity({ postQuantum });
  await deliver(path, `# created: ${localTime()}\n# public key: ${recipient}\n${identity}\n`);
  if (path !== '' || !isTerminal(STDOUT)) say(`Public key: ${recipient}\n`);
}

export async function keygen(args: readonly string[]): Promise<void> {
  const options = await readFlags('snowmelt keygen', { output: '', pq: false, y: false }, args);
  if (!options.y) {
    if (options.operands.length > 0) throw new Failure('Only -y takes an input. To name the new file, use -o.');
    return generate(options.output, options.pq);
  }
  if (options.pq) throw new Failure('-pq is for new keys, and cannot be combined with -y.');
  const publicKeys = await publicKeysIn(inputIn(options));
  await deliver(options.output, `${publicKeys.join('\n')}\n`);
}
