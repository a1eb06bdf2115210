// Key files that have a passphrase, which is asked for only if nothing else opens the input.
import { decrypt, recipientOf, unlockIdentities } from 'snowmelt/age';
import { sha256 } from 'snowmelt/sha2';
import { type Header, peekHeader } from './header.js';
import { ask, MAX_WORK_FACTOR } from './identities.js';
import type { Input } from './input.js';
import { blame, type Labelled } from './key-files.js';
import { Failure, warn } from './messages.js';
import { codeOf } from './system.js';

const TAG_BYTES = 4;

/** Beside it, the library passes over keys that it cannot use. */
const NO_KEY = { unwrapFileKey: (): null => null };

/** PowerShell saves UTF-16. */
export function textOf({ keys }: Labelled): string {
  const isBigEndian = keys[0] === 0 || keys[0] === 0xfe;
  const encoding = isBigEndian ? 'utf-16be' : keys[1] === 0 || keys[0] === 0xff ? 'utf-16le' : 'utf-8';
  return new TextDecoder(encoding).decode(keys);
}

export const isSshKey = (file: Labelled): boolean => textOf(file).includes('PRIVATE KEY-----');

/** A file with no passphrase comes back as it is. */
export async function unlock(file: Labelled): Promise<Labelled> {
  let wasAsked = false;
  function passphrase(): Promise<string> {
    wasAsked = true;
    return ask(`Passphrase for ${file.label}: `);
  }
  try {
    return { ...file, keys: await unlockIdentities(file.keys, { passphrase, maxWorkFactor: MAX_WORK_FACTOR }) };
  } catch (error) {
    const { message } = blame([file], error);
    if (codeOf(error) === 'WRONG_KEY') {
      throw new Failure(
        wasAsked
          ? `The passphrase for ${file.label} is wrong.`
          : `${file.label} is an encrypted file, but not one with a passphrase. Is it the input?`,
      );
    }
    throw new Failure(message.includes(file.label) ? message : `Cannot unlock ${file.label}. ${message}`);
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

/** Why these files do not open the input, if they do not. Damage is left to the real run, since this is only a start. */
async function mismatchOf(files: readonly Labelled[], { start }: Header): Promise<Failure | undefined> {
  try {
    await decrypt(start, { identities: [...files.map(({ keys }) => keys), NO_KEY] });
  } catch (error) {
    if (codeOf(error) === 'INVALID_ARGUMENT') throw blame(files, error);
    if (codeOf(error) === 'WRONG_KEY') return blame(files, error);
  }
  return undefined;
}

/** Gives plain files that open the input. */
export async function unlockAsNeeded(plain: Labelled[], locked: Labelled[], input: Input): Promise<Labelled[]> {
  const header = await peekHeader(input);
  const mismatch = await mismatchOf(plain, header);
  if (mismatch === undefined) return plain;
  for (const file of locked) {
    if (!mayOpen(file, header)) continue;
    const unlocked = [await unlock(file)];
    if ((await mismatchOf(unlocked, header)) === undefined) return unlocked;
  }
  throw mismatch;
}
