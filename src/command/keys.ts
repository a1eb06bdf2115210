// The keys that flags give, and the files that they name. The library parses them.
import {
  type CustomIdentity,
  type DecryptOptions,
  type KeyFileEntry,
  parseKeyFile,
  protectedIdentity,
  recipientOf,
  type UnlockOptions,
  unlockIdentities,
} from 'snowmelt/age';
import { findInput, piecesOf } from './input.js';
import { explain, Failure, fieldsOf, warn } from './messages.js';

/** The library's own limit. */
const MAX_KEY_FILE_BYTES = 4 * 2 ** 20;
/** The most that the library can run: 2 GiB. */
const MAX_WORK_FACTOR = 21;

/** `label` names its file or flag in messages. */
type Key = KeyFileEntry & { readonly label: string };

function parse(label: string, keyFile: string | Uint8Array): Key[] {
  try {
    return parseKeyFile(keyFile, { name: label }).map((entry) => ({ ...entry, label }));
  } catch (error) {
    const { reason, line } = fieldsOf(error);
    if (reason === 'no-key') throw new Failure(`${label} holds no key.`);
    if (reason !== 'not-a-key') throw error;
    throw new Failure(
      `Line ${line} of ${label} is not a key, which starts with age1, AGE-SECRET-KEY-, ssh- or -----BEGIN.`,
    );
  }
}

async function keysIn(names: readonly string[]): Promise<Key[]> {
  const files: Key[][] = [];
  for (const input of names.map(findInput)) {
    const pieces: Buffer[] = [];
    let length = 0;
    for await (const piece of piecesOf(input)) {
      length += pieces[pieces.push(piece) - 1].length;
      if (length > MAX_KEY_FILE_BYTES) throw new Failure(`Cannot take keys from ${input.label}: it is over 4 MiB.`);
    }
    files.push(parse(input.label, Buffer.concat(pieces)));
  }
  return files.flat();
}

function refuse({ line, label }: Key, problem: string): never {
  throw new Failure(`Line ${line} of ${label} ${problem}.`);
}

const asSecret = (key: Key): Key =>
  key.kind === 'recipient' ? refuse(key, 'is a public key, where a secret one is needed') : key;

function asRecipient(key: Key): Key['key'] {
  if (key.kind !== 'recipient')
    refuse(key, 'is a secret key. Keep it to yourself, and give what snowmelt keygen -y prints');
  if (key.error) throw key.error;
  return key.key;
}

/** True for a key that can be used. */
function warnIfUnusable({ error }: Key): boolean {
  if (error) warn(`${error.message} It is skipped.`);
  return !error;
}

const asking = (question: string): UnlockOptions => ({
  passphrase: async () => (await import('./prompt.js')).askPassphrase(question),
  maxWorkFactor: MAX_WORK_FACTOR,
});

function cannotUnlock({ label }: Key, error: unknown): never {
  const { reason } = fieldsOf(error);
  if (reason === 'wrong-passphrase') throw new Failure(`The passphrase for ${label} is wrong.`);
  if (reason !== 'needs-identity') throw new Failure(`Cannot unlock ${label}. ${explain(error)}`);
  throw new Failure(`${label} is an encrypted file, but not one with a passphrase. Is it the input?`);
}

/** An SSH key shows its public key even while it is locked. */
async function publicKeyOf(key: Key): Promise<string[]> {
  if (asSecret(key).error) throw key.error;
  if (key.kind === 'encrypted-file') {
    const unlocking = unlockIdentities(key.key, asking(`Passphrase for ${key.label}: `));
    return publicKeysOf(parse(key.label, await unlocking.catch((error) => cannotUnlock(key, error))));
  }
  try {
    return [recipientOf(key.key)];
  } catch {
    return refuse(key, 'is a secret key in a form that does not hold its public key');
  }
}

async function publicKeysOf(keys: readonly Key[]): Promise<string[]> {
  const publicKeys: string[][] = [];
  for (const key of keys) publicKeys.push(await publicKeyOf(key));
  return publicKeys.flat();
}

export const publicKeysIn = async (names: readonly string[]): Promise<string[]> => publicKeysOf(await keysIn(names));

/** A list of someone's SSH keys often has keys of other types beside good ones. */
export async function readRecipients(flags: Record<'recipient' | 'recipients-file', string[]>): Promise<Key['key'][]> {
  const { recipient: given, 'recipients-file': files } = flags;
  const fromFlags = given.flatMap((text, i) => parse(given.length > 1 ? `-r number ${i + 1}` : '-r', text));
  const fromFiles = (await keysIn(files)).filter(
    (key) => !key.isSsh || key.kind !== 'recipient' || warnIfUnusable(key),
  );
  if (files.length > 0 && fromFlags.length + fromFiles.length === 0) throw new Failure('No key is left to encrypt to.');
  return [...fromFlags, ...fromFiles].map(asRecipient);
}

function asIdentity(key: Key): Key['key'] | CustomIdentity {
  if (key.kind === 'identity') return key.key;
  const { unwrapFileKey } = protectedIdentity(key.key, asking(`Passphrase for ${key.label}: `));
  return {
    unwrapFileKey: (stanzas) => Promise.resolve(unwrapFileKey(stanzas)).catch((error) => cannotUnlock(key, error)),
  };
}

/** Without identity files, the input's own passphrase is asked for, if it has one. */
export async function readIdentities(files: readonly string[]): Promise<DecryptOptions> {
  if (files.length === 0) return asking('Passphrase: ');
  const keys = (await keysIn(files)).map(asSecret);
  if (keys.every(({ error }) => error)) throw keys[0].error;
  return { identities: keys.filter(warnIfUnusable).map(asIdentity) };
}
