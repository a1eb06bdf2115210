import { encryptedSize } from 'snowmelt/age';
import { blame, type KeyOptions, type Labelled, readKeyFile } from './key-files.js';
import { quoted, warn } from './messages.js';

const MIN_RSA_BITS = 2048;

/** The fields of an SSH public key, each of which follows its length, as far as they are whole. */
function fieldsOf(blob: Buffer): Buffer[] {
  const fields: Buffer[] = [];
  for (let at = 0; at + 4 <= blob.length && fields.length < 3; ) {
    const end = at + 4 + blob.readUInt32BE(at);
    if (end <= blob.length) fields.push(blob.subarray(at + 4, end));
    at = end;
  }
  return fields;
}

/** Says what the line is, if it is plainly an SSH key that age cannot encrypt to. Any doubt is left to the library. */
function unusableKeyIn(line: string): string | undefined {
  const [type, base64 = ''] = line.split(' ', 2);
  const blob = Buffer.from(base64, 'base64');
  const [innerType, , modulus] = fieldsOf(blob);
  if (blob.toString('base64') !== base64 || innerType?.toString('latin1') !== type) return undefined;
  if (type === 'ssh-ed25519') return undefined;
  if (type !== 'ssh-rsa') return `an SSH key of the type ${quoted(type)}`;
  const bits = modulus?.length ? BigInt(`0x${modulus.toString('hex')}`).toString(2).length : MIN_RSA_BITS;
  return bits < MIN_RSA_BITS ? `an RSA key of only ${bits} bits` : undefined;
}

/** A list of someone's SSH keys often has such keys beside good ones. Their lines stay, empty, to keep the count. */
function withoutUnusableKeys({ label, keys }: Labelled): Labelled {
  const linesAndEnds = Buffer.from(keys)
    .toString('latin1')
    .split(/(\r\n?|\n)/);
  const kept = linesAndEnds.map((part, i) => {
    const unusable = part.includes(' ') ? unusableKeyIn(part) : undefined;
    if (unusable === undefined) return part;
    warn(`Line ${i / 2 + 1} of ${label} is skipped: it is ${unusable}, which age cannot encrypt to.`);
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
