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

/** A secret key, the text or bytes of a file of them, a `CryptoKey`, an object, or an array of those. */
export type Identities =
  string | Bytes | X25519CryptoKey | CustomIdentity | readonly (string | Bytes | X25519CryptoKey | CustomIdentity)[];

export const SECRET_BYTES = 32;

/** What a caller gave. It is filled in bit by bit, so that the keys that came before an error can be destroyed. */
export interface IdentityList {
  readonly local: Identity[];
  readonly custom: CustomIdentity[];
  /** Why each of the others cannot be used. */
  readonly unusable: SnowmeltError[];
}

const typeOf = ({ label }: FoundKey): KeyType | undefined =>
  [X25519, HYBRID].find(({ identityPrefix }) => identityPrefix === label);

/** Of any key but PEM. */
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

/** As `readKeyFile`. No key file is as short as a seed. */
export function readIdentityFile(name: string, file: unknown, take: (key: FoundKey, secrets: Secrets) => void): void {
  if (isBytes(file) && file.byteLength === SECRET_BYTES)
    throw invalid(name, 'a key or a key file', '32 bytes', 'Make a key of a seed with identityFromSeed().');
  readKeyFile(name, file, take);
}

/** Whether the error says that the key is sound, but of a kind that cannot be used. */
export function isUnusable(key: FoundKey, error: unknown): error is SnowmeltError {
  const isForeign = key.form === 'encrypted' || (key.label.startsWith('age-') && !typeOf(key));
  return error instanceof SnowmeltError && (isForeign || error.code === 'UNSUPPORTED');
}

/** A sound key of a kind that cannot be used is passed over, if another can be. A mistake in one never is. */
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
