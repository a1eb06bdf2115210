import { fchmodSync, rmSync, writeFileSync } from 'node:fs';
import { generateIdentity } from 'snowmelt/age';
import { inputIn, readFlags } from './flags.js';
import { publicKeysIn } from './keys.js';
import { cannot, Failure, print, quoted, say, warn } from './messages.js';
import { checkOutputName } from './output.js';
import { IS_WINDOWS, isTerminal, STDOUT, statsOf } from './system.js';

/** Never over another file, since that could be the only copy of a key. */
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

/** The shell creates a file by the umask, which usually lets every user read it. */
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

async function generate(path: string, postQuantum: boolean): Promise<void> {
  if (path === '') makeRedirectedFilePrivate();
  const { identity, recipient } = generateIdentity({ postQuantum });
  const now = new Date().toISOString().replace(/\.\d+/, '');
  await deliver(path, `# created: ${now}\n# public key: ${recipient}\n${identity}\n`);
  if (path !== '' || !isTerminal(STDOUT)) say(`Public key: ${recipient}\n`);
}

export async function keygen(args: readonly string[]): Promise<void> {
  const options = await readFlags('snowmelt keygen', { output: '', pq: false, y: false }, args);
  if (!options.y) {
    if (options.operands.length > 0) throw new Failure('Only -y takes an input. To name the new file, use -o.');
    return generate(options.output, options.pq);
  }
  if (options.pq) throw new Failure('-pq is for new keys, and cannot go with -y.');
  const publicKeys = await publicKeysIn([inputIn(options)]);
  await deliver(options.output, `${publicKeys.join('\n')}\n`);
}
