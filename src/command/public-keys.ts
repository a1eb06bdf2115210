import { recipientOf } from 'snowmelt/age';
import { blame, type Labelled } from './key-files.js';
import { Failure } from './messages.js';
import { isSshKey, unlock } from './protected-keys.js';

/** PowerShell saves UTF-16. */
function textOf(file: Uint8Array): string {
  const isBigEndian = file[0] === 0 || file[0] === 0xfe;
  const encoding = isBigEndian ? 'utf-16be' : file[1] === 0 || file[0] === 0xff ? 'utf-16le' : 'utf-8';
  return new TextDecoder(encoding).decode(file);
}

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
  if (isSshKey(file)) return [publicKeyOf(file, file.keys)];
  const lines = textOf((await unlock(file)).keys).split(/\r\n?|\n/);
  const publicKeys = lines.flatMap((text, i) => (/^\s*(#|$)/.test(text) ? [] : publicKeyOf(file, text, i + 1)));
  if (publicKeys.length === 0) throw new Failure(`${file.label} holds no key.`);
  return publicKeys;
}
