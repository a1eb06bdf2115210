// Key files, as people save them.
import { SnowmeltError } from '../errors.js';
import { asBytes, type Bytes, isBytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { type Secrets, withSecrets } from '../secrets.js';
import { asciiOf } from './ascii.js';
import { fromBech32 } from './bech32.js';

/** A key, a key file's text or bytes, or an array of those. */
export type Keys = string | Bytes | readonly (string | Bytes)[];

export interface KeyLine {
  /** In lower case. */
  readonly prefix: string;
  readonly bytes: Uint8Array;
  /** Says where the key stands and what is wrong with it, and never shows it. */
  refuse(cause: string): SnowmeltError;
}

/** Far above the 1,959 characters of a post-quantum recipient. */
const MAX_KEY_LENGTH = 16384;

/** Keys are ASCII, so only UTF-16 needs decoding. It also comes as a string, misread as UTF-8 or Latin-1. */
function textOf(file: string | Uint8Array): string {
  if (typeof file === 'string') return /^[\ufffd\xfe\xff]{2}/.test(file) ? file.slice(2).replaceAll('\0', '') : file;
  const isBigEndian = file[0] === 0 || (file[0] === 0xfe && file[1] === 0xff);
  if (!isBigEndian && file[1] !== 0 && !(file[0] === 0xff && file[1] === 0xfe)) {
    return asciiOf(file).replaceAll('\xef\xbb\xbf', '');
  }
  return withSecrets((secrets) => {
    const units = new Uint16Array(secrets.hold(new Uint8Array(file.length & ~1)).buffer);
    const low = isBigEndian ? 1 : 0;
    for (let i = 0; i < units.length; i++) units[i] = file[2 * i + low] | (file[2 * i + 1 - low] << 8);
    return asciiOf(units);
  });
}

/** Not one regular expression, which is slow on a thousand long keys. */
const linesOf = (text: string): string[] => text.replaceAll('\r\n', '\n').replaceAll('\r', '\n').split('\n');

function keyIn(line: string, place: string, secrets: Secrets): KeyLine {
  const refuse = (cause: string): SnowmeltError => new SnowmeltError('INVALID_ARGUMENT', `${place} ${cause}.`);
  const unsupported = (kind: string): SnowmeltError =>
    new SnowmeltError(
      'UNSUPPORTED',
      `${place} is ${kind}, which snowmelt cannot use. Make an age key with generateIdentity(), or use the age command.`,
    );

  if (/^(age-encryption\.org\/|-----BEGIN AGE)/.test(line)) throw refuse('starts an encrypted file. Decrypt it first');
  if (/^(ssh-|ecdsa-|sk-|-----BEGIN \w{1,9} PRIVATE KEY)/.test(line)) throw unsupported('an SSH key');
  if (!/^age(1|-)/i.test(line) || line.length > MAX_KEY_LENGTH) {
    throw refuse(
      'is not an age key, which starts with age1 or AGE-SECRET-KEY-. For a key file, pass its content and not its path',
    );
  }
  const decoded = fromBech32(line);
  if (typeof decoded === 'string') throw refuse(`is mistyped: ${decoded}`);
  secrets.hold(decoded.bytes);
  if (/^(age1(?!pq$)|age-plugin-)/.test(decoded.prefix)) throw unsupported('a plugin or hardware key');
  return { ...decoded, refuse };
}

/** Passes each key to `take`, and wipes its bytes afterwards. */
export function readKeys(name: string, keys: unknown, take: (key: KeyLine) => void): void {
  const files: unknown[] = Array.isArray(keys) ? Array.from(keys) : [keys];
  for (const [i, file] of files.entries()) {
    const fileName = Array.isArray(keys) ? `${name}[${i}]` : name;
    if (typeof file !== 'string' && !isBytes(file))
      throw invalid(fileName, "a key, or a key file's text or bytes", describe(file));

    let isEmpty = true;
    for (const [index, text] of linesOf(textOf(typeof file === 'string' ? file : asBytes(fileName, file))).entries()) {
      const line = text.split('#', 1)[0].trim();
      if (line === '') continue;
      isEmpty = false;
      withSecrets((secrets) => take(keyIn(line, `Line ${index + 1} of ${fileName}`, secrets)));
    }
    if (isEmpty) throw invalid(fileName, 'at least one key', 'text with none');
  }
}
