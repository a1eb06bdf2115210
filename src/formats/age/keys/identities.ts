import type { Backend } from '../../../engine/backends.js';
import { SnowmeltError } from '../../../errors.js';
import { type Bytes, isBytes } from '../../../input/bytes.js';
import { invalid, kindOf } from '../../../input/describe.js';
import type { Secrets } from '../../../secrets.js';
import { readPrivateKey } from '../ssh/private-key.js';
import { cryptoKeyIdentity, type X25519CryptoKey } from '../stanzas/crypto-key.js';
import { type CustomIdentity, hasMethod } from '../stanzas/custom.js';
import { HYBRID } from '../stanzas/hybrid.js';
import { sshIdentity } from '../stanzas/ssh.js';
import type { Identity, KeyType } from '../stanzas/wrapping.js';
import { X25519 } from '../stanzas/x25519.js';
import { type FoundKey, forEachNamed, isPlugins, pluginKey, readKeyFile } from './text.js';

/**
 * The secret keys that may decrypt an age file. It is one of these, or an array of them:
 *
 * - A secret age key: `AGE-SECRET-KEY-1…` or `AGE-SECRET-KEY-PQ-1…`.
 * - The text or bytes of a key file of up to 4 MiB, and not its path. It may hold age keys, and Ed25519 or RSA private
 *   keys in OpenSSH, PKCS #8 or PKCS #1 form.
 * - A private X25519 `CryptoKey` with the usage `deriveBits`.
 * - A `CustomIdentity`, such as `protectedIdentity` and `pluginIdentity` return. These are asked in order, and only if
 *   no plain key fits.
 *
 * A mistyped key is always refused. A valid key that snowmelt cannot use as it is (a protected key, a plugin's key or
 * another type of SSH key) is skipped if there is another identity. RSA and `CryptoKey` use WebCrypto, so a web page
 * must be a secure context.
 */
export type Identities =
  string | Bytes | X25519CryptoKey | CustomIdentity | readonly (string | Bytes | X25519CryptoKey | CustomIdentity)[];

export const SECRET_BYTES = 32;

/**
 * The caller's identities. The list is filled one key at a time, so that the keys that came before an error can be
 * destroyed.
 */
export interface IdentityList {
  readonly local: Identity[];
  readonly custom: CustomIdentity[];
  /** An error for each key that was skipped, which says why it cannot be used. */
  readonly unusable: SnowmeltError[];
}

const typeOf = ({ label }: FoundKey): KeyType | undefined =>
  [X25519, HYBRID].find(({ identityPrefix }) => identityPrefix === label);

/** Returns the type of a secret age key, and throws for any other key. Not for PEM keys. */
export function identityType(key: FoundKey): KeyType {
  const { form, label, bytes, refuse } = key;
  const type = typeOf(key);
  if (form === 'encrypted') throw refuse('starts an encrypted file. Decrypt it first, with unlockIdentities()');
  if (isPlugins(key)) throw pluginKey(key);
  if (!label.startsWith('age-'))
    throw refuse('is a public key. Decrypting needs the secret key, which starts with AGE-SECRET-KEY- or -----BEGIN');
  if (type === undefined || bytes.length !== SECRET_BYTES)
    throw refuse('is not an identity: its prefix or length is wrong');
  return type;
}

/** Calls `readKeyFile`, but first refuses exactly 32 bytes: no key file is that short, so they are probably a seed. */
export function readIdentityFile(name: string, file: unknown, take: (key: FoundKey, secrets: Secrets) => void): void {
  if (isBytes(file) && file.byteLength === SECRET_BYTES)
    throw invalid(name, 'a key or a key file', '32 bytes', 'To turn a seed into a key, use identityFromSeed().');
  readKeyFile(name, file, take);
}

/** Whether the error means that the key is valid, but of a kind that cannot be used. */
export function isUnusable(key: FoundKey, error: unknown): error is SnowmeltError {
  const isForeign = key.form === 'encrypted' || (key.label.startsWith('age-') && !typeOf(key));
  return error instanceof SnowmeltError && (isForeign || error.code === 'UNSUPPORTED');
}

/** A valid key of an unsupported kind is skipped, if another key can be used. A mistyped key is always an error. */
export function readIdentities(backend: Backend, values: unknown, { local, custom, unusable }: IdentityList): void {
  function take(key: FoundKey, secrets: Secrets): void {
    try {
      if (key.form !== 'pem') local.push(identityType(key).identity(backend, key.bytes));
      else local.push(sshIdentity(backend, readPrivateKey(backend, key, secrets)));
    } catch (error) {
      if (!isUnusable(key, error)) throw error;
      unusable.push(error);
    }
  }
  forEachNamed('identities', values, (name, value) => {
    if (hasMethod<CustomIdentity>(value, 'unwrapFileKey')) custom.push(value);
    else if (kindOf(value) === 'CryptoKey') local.push(cryptoKeyIdentity(backend, name, value as X25519CryptoKey));
    else readIdentityFile(name, value, take);
  });
  if (unusable.length > 0 && local.length + custom.length === 0) throw unusable[0];
}
