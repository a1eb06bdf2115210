import { encryptedSize } from 'snowmelt/age';
import { blame, type KeyOptions, type Labelled, readKeyFile } from './key-files.js';
import { warn } from './messages.js';
import { codeOf } from './system.js';

/** Whether the line is one sound SSH key that age cannot encrypt to, by its type or its size. */
function isUnusableKey(line: string): boolean {
  if (!/^(ssh|ecdsa|sk)-\S+ AAAA/.test(line)) return false;
  try {
    encryptedSize(0, { recipients: line });
    return false;
  } catch (error) {
    return codeOf(error) === 'UNSUPPORTED';
  }
}

/** A list of someone's SSH keys often has such keys beside good ones. Their lines stay, empty, to keep the count. */
function withoutUnusableKeys({ label, keys }: Labelled): Labelled {
  const linesAndEnds = Buffer.from(keys)
    .toString('latin1')
    .split(/(\r\n?|\n)/);
  const kept = linesAndEnds.map((part, i) => {
    if (!isUnusableKey(part)) return part;
    warn(
      `Line ${i / 2 + 1} of ${label} is skipped: age encrypts only to Ed25519 keys, and RSA keys of 2048 bits or more.`,
    );
    return '';
  });
  return { label, keys: Buffer.from(kept.join(''), 'latin1') };
}

/** All the recipients, checked. `identityFiles` add their public keys. */
export async function readRecipients(
  { recipients, recipientFiles }: KeyOptions,
  identityFiles: readonly string[] = [],
): Promise<(string | Uint8Array)[]> {
  const sources: Labelled<string | Uint8Array>[] = recipients.map((keys, i) => ({
    label: recipients.length > 1 ? `-r number ${i + 1}` : '-r',
    keys,
  }));
  for (const name of recipientFiles) sources.push(withoutUnusableKeys(await readKeyFile(name)));
  for (const name of identityFiles) {
    const file = await readKeyFile(name);
    const publicKeys = await (await import('./public-keys.js')).publicKeysOf(file);
    sources.push({ label: `the public keys of ${file.label}`, keys: publicKeys.join('\n') });
  }
  const all = sources.map(({ keys }) => keys);
  try {
    encryptedSize(0, { recipients: all });
  } catch (error) {
    throw blame(sources, error);
  }
  return all;
}
