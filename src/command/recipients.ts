// Whom to encrypt to: -r and -R, and with -e also -i and -j.
import { type CustomRecipient, recipientOf } from 'snowmelt/age';
import {
  asSecret,
  hidesKeys,
  type Key,
  keysIn,
  needsPlugin,
  parse,
  refuse,
  unlock,
  warnIfUnusable,
} from './key-files.js';
import { Failure } from './messages.js';
import type { PluginSource } from './plugins.js';

type Recipient = Key['key'] | CustomRecipient;

const throughPlugin = async (source: PluginSource): Promise<Recipient> =>
  (await import('./plugins.js')).recipientFor(source);

async function unlockAll(keys: readonly Key[]): Promise<Key[]> {
  const unlocked: Key[][] = [];
  for (const key of keys) unlocked.push(hidesKeys(key) ? await unlockAll(await unlock(key)) : [key]);
  return unlocked.flat();
}

const secretKeysIn = async (names: readonly string[]): Promise<Key[]> => unlockAll((await keysIn(names)).map(asSecret));

function publicKeyOf(key: Key): string {
  if (needsPlugin(key)) refuse(key, 'is the key of a plugin, and only that plugin can print its public key');
  if (key.error) throw key.error;
  return recipientOf(key.key);
}

export const publicKeysIn = async (name: string): Promise<string[]> => (await secretKeysIn([name])).map(publicKeyOf);

/** The recipients that these identities can decrypt for. */
export async function recipientsOfIdentities(flags: Record<'identity' | 'j', string[]>): Promise<Recipient[]> {
  const keys = await secretKeysIn(flags.identity);
  const fromFiles = keys.map(async (key) =>
    needsPlugin(key) ? throughPlugin(key) : asRecipient(parse(key.label, publicKeyOf(key))[0]),
  );
  return Promise.all([...fromFiles, ...flags.j.map(throughPlugin)]);
}

async function asRecipient(key: Key): Promise<Recipient> {
  if (key.kind === 'encrypted-file')
    throw new Failure(`${key.label} is an encrypted file, and not a list of public keys.`);
  if (key.kind !== 'recipient') {
    const advice = needsPlugin(key) ? 'use it with -e -i' : 'give its public key, which snowmelt keygen -y prints';
    refuse(key, `is a secret key. Keep it to yourself, and ${advice}`);
  }
  if (needsPlugin(key)) return throughPlugin(key);
  if (key.error) throw key.error;
  return key.key;
}

/**
 * Unusable SSH keys in a file are skipped with a warning, since a list of someone's keys often has other types beside
 * good ones.
 */
export async function readRecipients(flags: Record<'recipient' | 'recipients-file', string[]>): Promise<Recipient[]> {
  const { recipient: given, 'recipients-file': files } = flags;
  const fromFlags = given.flatMap((text, i) => parse(given.length > 1 ? `-r number ${i + 1}` : '-r', text));
  const fromFiles = (await keysIn(files)).filter(
    (key) => !key.isSsh || key.kind !== 'recipient' || warnIfUnusable(key),
  );
  if (files.length > 0 && fromFlags.length + fromFiles.length === 0)
    throw new Failure('No key is left to encrypt to, because all of them were skipped.');
  return Promise.all([...fromFlags, ...fromFiles].map(asRecipient));
}
