import { closeSync, fsyncSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { generateIdentity } from 'snowmelt/age';
import { inputIn, OUTPUT, readFlags } from './flags.js';
import { readKeyFile } from './key-files.js';
import { cannot, Failure, quoted, say, warn } from './messages.js';
import { checkOutputName } from './output.js';
import { publicKeysOf } from './public-keys.js';
import { IS_WINDOWS, isTerminal, STDOUT, statsOf } from './system.js';
import { print } from './writing.js';

const FLAGS = {
  output: OUTPUT,
  postQuantum: { names: ['pq'], takes: 'nothing' },
  derive: { names: ['y'], takes: 'nothing' },
} as const;

/** Never over another file, since that could be the only copy of a key. */
function createPrivateFile(path: string, text: string): void {
  checkOutputName(path);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'wx', 0o600);
    writeFileSync(descriptor, text);
    // Data may be encrypted to this key a moment later.
    fsyncSync(descriptor);
    closeSync(descriptor);
  } catch (error) {
    if (descriptor !== undefined) rmSync(path, { force: true });
    throw cannot(`create ${quoted(path)}`, error);
  }
}

const deliver = async (path: string, text: string): Promise<void> =>
  path === '' ? print(text) : createPrivateFile(path, text);

async function generate(path: string, postQuantum: boolean): Promise<void> {
  const redirected = path === '' && !IS_WINDOWS ? statsOf(STDOUT) : undefined;
  if (redirected?.isFile() && redirected.mode & 0o004) warn('Every user can read the file that gets this key. Use -o.');
  const { identity, recipient } = generateIdentity({ postQuantum });
  const now = new Date().toISOString().replace(/\.\d+/, '');
  await deliver(path, `# created: ${now}\n# public key: ${recipient}\n${identity}\n`);
  if (path !== '' || !isTerminal(STDOUT)) say(`Public key: ${recipient}\n`);
}

export async function keygen(args: readonly string[]): Promise<void> {
  const options = await readFlags('snowmelt keygen', FLAGS, args);
  if (options === undefined) return;
  if (!options.derive) {
    if (options.operands.length > 0) throw new Failure('Only -y takes an input. To name the new file, use -o.');
    return generate(options.output, options.postQuantum);
  }
  if (options.postQuantum) throw new Failure('-pq is for new keys, and cannot go with -y.');
  const publicKeys = await publicKeysOf(await readKeyFile(inputIn(options)));
  await deliver(options.output, `${publicKeys.join('\n')}\n`);
}
