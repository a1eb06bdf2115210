import { recipientOf } from 'snowmelt/age';
import { blame, type Labelled } from './key-files.js';
import { Failure } from './messages.js';
import { isSshKey, textOf, unlock } from './protected-keys.js';

function publicKeyOf(file: Labelled, key: string | Uint8Array, line?: number): string {
  try {
    return recipientOf(key);
  } catch (error) {
    const { message } = blame([file], error);
    throw new Failure(line === undefined ? message : message.replace(/^Line 1 /, `Line ${line} `));
  }
}

/** One for each identity in the file. An SSH key shows its public key even while it is locked. */
export async function publicKeysOf(file: Labelled): Promise<string[]> {
  const readable = isSshKey(file) ? file : await unlock(file);
  if (isSshKey(readable)) return [publicKeyOf(file, readable.keys)];
  const lines = textOf(readable).split(/\r\n?|\n/);
  const publicKeys = lines.flatMap((text, i) => (/^\s*(#|$)/.test(text) ? [] : publicKeyOf(file, text, i + 1)));
  if (publicKeys.length === 0) throw new Failure(`${file.label} holds no key.`);
  return publicKeys;
}
