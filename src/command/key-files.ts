// The keys in the files that flags name. The library parses them.
import { SnowmeltError } from 'snowmelt';
import { type KeyFileEntry, parseKeyFile, type UnlockOptions, unlockIdentities } from 'snowmelt/age';
import { findInput, piecesOf } from './input.js';
import { explain, Failure, fieldsOf, warn } from './messages.js';

/** The library's own limit. */
const MAX_KEY_FILE_BYTES = 4 * 2 ** 20;
/** The most that Go's age accepts. */
const MAX_WORK_FACTOR = 22;

/** `label` is what messages call the key's file or flag. */
export type Key = KeyFileEntry & { readonly label: string };

export function parse(label: string, keyFile: string | Uint8Array): Key[] {
  try {
    return parseKeyFile(keyFile, { name: label }).map((entry) => ({ ...entry, label }));
  } catch (error) {
    const { reason, line } = fieldsOf(error);
    if (reason === 'no-key') throw new Failure(`${label} holds no key.`);
    if (reason !== 'not-a-key') throw error;
    throw new Failure(`Line ${line} of ${label} is not a key. A key starts with age1, AGE-, ssh- or -----BEGIN.`);
  }
}

export async function keysIn(names: readonly string[]): Promise<Key[]> {
  const files: Key[][] = [];
  for (const input of names.map(findInput)) {
    const pieces: Buffer[] = [];
    let length = 0;
    for await (const piece of piecesOf(input)) {
      length += pieces[pieces.push(piece) - 1].length;
      if (length > MAX_KEY_FILE_BYTES) throw new Failure(`Cannot read keys from ${input.label}: it is over 4 MiB.`);
    }
    files.push(parse(input.label, Buffer.concat(pieces)));
  }
  return files.flat();
}

export function refuse({ line, label }: Key, problem: string): never {
  throw new Failure(`Line ${line} of ${label} ${problem}.`);
}

export const asSecret = (key: Key): Key =>
  key.kind === 'recipient' ? refuse(key, 'is a public key, where a secret one is needed') : key;

export const needsPlugin = ({ error }: Key): boolean => error?.reason === 'needs-plugin';

/** Whether it is a protected PEM key that Node can unlock: an RSA key, or a key of any type in PKCS #8. */
export const isProtectedPem = ({ error, key }: Key): boolean =>
  error?.reason === 'protected-pem' && /BEGIN (RSA|ENCRYPTED) /.test(`${key}`);

/** The command can use two kinds of key that the library's key text cannot: plugin keys and protected PEM keys. */
export const isUsable = (key: Key): boolean => !key.error || needsPlugin(key) || isProtectedPem(key);

/** Returns true for a key that can be used. For any other key, it prints a warning. */
export function warnIfUnusable(key: Key): boolean {
  if (!isUsable(key)) warn(`${explain(key.error)} It is skipped.`);
  return isUsable(key);
}

const askPassphrase = async (question: string): Promise<Uint8Array> =>
  (await import('./prompt.js')).askPassphrase(question);

const questionFor = ({ kind, label }: Key): string =>
  `Enter passphrase for ${kind === 'encrypted-file' ? 'identity file ' : ''}${label}:`;

/** Options that prompt for the passphrase of `key`, or for the input's passphrase if there is no `key`. */
export const asking = (key?: Key): UnlockOptions => ({
  passphrase: () => askPassphrase(key ? questionFor(key) : 'Enter passphrase:'),
  maxWorkFactor: MAX_WORK_FACTOR,
});

export function cannotUnlock({ label }: Key, error: unknown): never {
  const { reason, code, line } = fieldsOf(error);
  if (code === 'UNSUPPORTED' && line !== undefined) {
    const message = `${label} is protected by a cipher that snowmelt does not support. Convert it with ssh-keygen -p -f FILE.`;
    throw new SnowmeltError(code, message);
  }
  if (reason === 'wrong-passphrase') throw new Failure(`The passphrase for ${label} is wrong.`);
  if (reason !== 'needs-identity') throw new Failure(`Cannot unlock ${label}. ${explain(error)}`);
  throw new Failure(`${label} is an encrypted file, but not one with a passphrase. Is it the input?`);
}

async function unlockPem(key: Key): Promise<string> {
  const passphrase = Buffer.from(await askPassphrase(questionFor(key)));
  // Node takes no quotes, indentation or line ends that are written out.
  const pem = `${/-----BEGIN.*KEY-----/s.exec(`${key.key}`)}`.replace(/(\\r)?\\n/g, '\n').replace(/^[ \t]+/gm, '');
  try {
    const { createPrivateKey } = process.getBuiltinModule('node:crypto');
    return `${createPrivateKey({ key: pem, passphrase }).export({ type: 'pkcs8', format: 'pem' })}`;
  } catch {
    throw new Failure(`The passphrase for ${key.label} is wrong, or the key is damaged.`);
  }
}

/** Whether the file reveals nothing about its keys until it is unlocked. An OpenSSH file does reveal its public key. */
export const hidesKeys = (key: Key): boolean => key.kind === 'encrypted-file' || isProtectedPem(key);

/** Asks for the passphrase of a key that `hidesKeys`, and gives the secret keys in it. */
export async function unlock(key: Key): Promise<Key[]> {
  const content = isProtectedPem(key)
    ? await unlockPem(key)
    : await unlockIdentities(key.key, asking(key)).catch((error) => cannotUnlock(key, error));
  return parse(key.label, content).map(asSecret);
}
