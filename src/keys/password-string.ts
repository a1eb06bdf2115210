// Argon2's hashes as text, in the PHC string format: $argon2id$v=19$m=65536,t=3,p=4$SALT$HASH.
// No message quotes the text, which is a password if a caller has swapped two arguments.
import { fromBase64, toBase64 } from '../encoding/base64.js';
import { SnowmeltError } from '../errors.js';
import { ARGON2_TYPES, type Argon2Parameters } from '../hashes/argon2.js';
import { describe, invalid } from '../input/describe.js';
import { MAX_LANES, MIN_KIB_PER_LANE, MIN_SALT_BYTES } from './argon2.js';
import { MAX_WORD } from './passwords.js';

export interface StoredHash extends Argon2Parameters {
  readonly salt: Uint8Array;
  readonly hash: Uint8Array;
  /** Only npm's argon2 writes this, as `data`. */
  readonly aad?: Uint8Array | undefined;
}

const MAX_CHARACTERS = 65_536;
/** The PHC format's own minimum. With a very short hash, wrong passwords would match. */
const MIN_HASH_BYTES = 12;
/** `keyid` names a secret. It is allowed but not used, because the caller chooses the secret. */
const PARAMETERS = ['m', 't', 'p', 'keyid', 'data'];

const OTHER_SCHEMES: readonly (readonly [RegExp, string])[] = [
  [/^(\$2[abxy]?\$|[${]?bcrypt)/i, 'bcrypt'],
  [/^(\$7\$|[${]?scrypt)/i, 'scrypt'],
  [/^[${]?pbkdf2/i, 'PBKDF2'],
  [/^\$g?y\$/, 'yescrypt'],
  [/^\$[56]\$/, 'SHA-crypt'],
  [/^\$(1|apr1)\$/, 'MD5-crypt'],
  [/^\$[PHS]\$/, 'phpass'],
  [/^\$(?!argon2)[a-z\d-]{1,32}\$/, 'another scheme'],
];

const damaged = (cause: string): SnowmeltError =>
  new SnowmeltError('MALFORMED', `The stored password hash is damaged: ${cause}.`);

function notArgon2(text: string): SnowmeltError {
  const [, scheme] = OTHER_SCHEMES.find(([pattern]) => pattern.test(text)) ?? [];
  if (scheme) {
    return new SnowmeltError(
      'UNSUPPORTED',
      `The stored password hash was made with ${scheme}, and snowmelt reads only Argon2. Verify it with a library for that scheme, and then store a new hash from hashPassword.`,
    );
  }
  if (/^(argon2|\{argon2[^}]*\})\$argon2/i.test(text)) {
    return new SnowmeltError(
      'UNSUPPORTED',
      'The stored password hash has a prefix, as Django, Spring and LDAP add. Remove everything before its first $.',
    );
  }
  return damaged(
    'it does not begin with $argon2id$, $argon2i$ or $argon2d$. Check the order of the arguments: in verifyPassword, the hash comes before the password',
  );
}

/** Accepts the parameters in any order, because some libraries do not follow the standard's order. */
function readParameters(text: string): Map<string, string> {
  const values = new Map<string, string>();
  for (const pair of text.split(',')) {
    const [, name = '', value = ''] = /^(\w+)=(.*)$/.exec(pair) ?? [];
    if (!PARAMETERS.includes(name)) throw damaged('it has a parameter that Argon2 does not have');
    if (values.has(name)) throw damaged(`it has ${name} twice`);
    values.set(name, value);
  }
  return values;
}

function numberIn(values: Map<string, string>, name: string, least: number, most: number): number {
  const digits = values.get(name) ?? '';
  if (/^[1-9]\d*$/.test(digits) && Number(digits) >= least && Number(digits) <= most) return Number(digits);
  throw damaged(`it needs ${name}, as a number from ${least} to ${most} with no leading zero`);
}

function bytesIn(name: string, text: string, least = 0): Uint8Array {
  const bytes = fromBase64(text);
  if (bytes === undefined) throw damaged(`its ${name} is cut short, or is not standard base64 without padding`);
  if (bytes.length < least) throw damaged(`its ${name} has under ${least} bytes`);
  return bytes;
}

export function readStoredHash(stored: unknown): StoredHash {
  if (typeof stored !== 'string')
    throw invalid('stored', 'a string, such as the result of hashPassword', describe(stored));
  if (stored.length > MAX_CHARACTERS) {
    throw new SnowmeltError(
      'LIMIT_EXCEEDED',
      `A stored password hash may have ${MAX_CHARACTERS} characters at most, but this one has ${stored.length}.`,
    );
  }
  // libsodium fills its buffer of 128 bytes with zeros, and many programs store all of it.
  let end = stored.length;
  while (stored[end - 1] === '\0') end--;
  const text = stored.slice(0, end);
  if (text !== text.trim())
    throw damaged('it has spaces or a line end around it, as a CHAR column or a text file adds');

  const [before, name, ...fields] = text.split('$');
  const type = ARGON2_TYPES.find((known) => known === name);
  if (before !== '' || type === undefined) throw notArgon2(text);
  // Strings from before version 19 name no version.
  const version = fields[0]?.startsWith('v=') ? fields.shift() : 'v=16';
  if (version !== 'v=16' && version !== 'v=19') throw damaged('its version is neither 16 nor 19');
  if (fields.length !== 3) throw damaged('it does not end with its parameters, a salt and a hash, each after a $');

  const values = readParameters(fields[0]);
  const lanes = numberIn(values, 'p', 1, MAX_LANES);
  bytesIn('keyid', values.get('keyid') ?? '');
  return {
    type,
    version: version === 'v=16' ? 16 : 19,
    memoryKiB: numberIn(values, 'm', MIN_KIB_PER_LANE * lanes, MAX_WORD),
    passes: numberIn(values, 't', 1, MAX_WORD),
    lanes,
    aad: bytesIn('data', values.get('data') ?? ''),
    salt: bytesIn('salt', fields[1], MIN_SALT_BYTES),
    hash: bytesIn('hash', fields[2], MIN_HASH_BYTES),
  };
}

/** Writes the standard form of the string, which every library can read. */
export const writeStoredHash = ({ type, version, memoryKiB, passes, lanes, salt, hash }: StoredHash): string =>
  `$${type}$v=${version}$m=${memoryKiB},t=${passes},p=${lanes}$${toBase64(salt)}$${toBase64(hash)}`;
