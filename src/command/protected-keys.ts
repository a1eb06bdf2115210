// Key files that have a passphrase, which is asked for only if nothing else opens the input.
import { decrypt, recipientOf, unlockIdentities } from 'snowmelt/age';
import { sha256 } from 'snowmelt/sha2';
import { type Header, peekHeader } from './header.js';
import { ask, checked, MAX_WORK_FACTOR } from './identities.js';
import type { Input } from './input.js';
import { blame, type Labelled } from './key-files.js';
import { Failure, warn } from './messages.js';
import { codeOf } from './system.js';

const TAG_BYTES = 4;

/** Beside it, the library passes over keys that it cannot use. */
const NO_KEY = { unwrapFileKey: (): null => null };

export const isSshKey = ({ keys }: Labelled): boolean => Buffer.from(keys).includes('PRIVATE KEY-----');

/** A file with no passphrase comes back as it is. */
export async function unlock(file: Labelled): Promise<Labelled> {
  const passphrase = (): Promise<string> => ask(`Passphrase for ${file.label}: `);
  try {
    return { ...file, keys: await unlockIdentities(file.keys, { passphrase, maxWorkFactor: MAX_WORK_FACTOR }) };
  } catch (error) {
    if (codeOf(error) === 'WRONG_KEY') throw new Failure(`The passphrase for ${file.label} is wrong.`);
    throw blame([file], error);
  }
}

/** An SSH stanza names its key, by the start of a hash of the public key. Other stanzas name nobody. */
function mayOpen(file: Labelled, { stanzas }: Header): boolean {
  if (!isSshKey(file)) return stanzas.some(([type]) => type !== 'scrypt');
  let publicKey: string;
  try {
    publicKey = recipientOf(file.keys);
  } catch (error) {
    warn(blame([file], error).message);
    return false;
  }
  const [keyType, blob] = publicKey.split(' ');
  const tag = Buffer.from(sha256.hash(Buffer.from(blob, 'base64'))).toString('base64', 0, TAG_BYTES);
  return stanzas.some(([type, stanzaTag]) => type === keyType && `${stanzaTag}==` === tag);
}

/** Damage counts as a match here, since the start of a file is cut short. The real run will report it. */
async function opens(files: readonly Labelled[], { start }: Header): Promise<boolean> {
  try {
    await decrypt(start, { identities: [...files.map(({ keys }) => keys), NO_KEY] });
    return true;
  } catch (error) {
    if (codeOf(error) === 'INVALID_ARGUMENT') throw blame(files, error);
    return codeOf(error) !== 'WRONG_KEY';
  }
}

export async function unlockAsNeeded(plain: Labelled[], locked: Labelled[], input: Input): Promise<Uint8Array[]> {
  const header = await peekHeader(input);
  if (await opens(plain, header)) return checked(plain);
  for (const file of locked) {
    const unlocked = mayOpen(file, header) ? [await unlock(file)] : [];
    if (unlocked.length > 0 && (await opens(unlocked, header))) return checked(unlocked);
  }
  // Fails, in the same words as for plain keys.
  await decrypt(header.start, { identities: [...plain.map(({ keys }) => keys), NO_KEY] });
  return [];
}
