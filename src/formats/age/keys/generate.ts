// Generates key pairs, and finds a secret key's public key.
import { currentBackend } from '../../../engine/backends.js';
import { asSized, type KeyBytes, NO_BYTES } from '../../../input/bytes.js';
import { invalid } from '../../../input/describe.js';
import { asFlag, asOptions, refuseOptions } from '../../../input/options.js';
import { randomBytes } from '../../../random.js';
import { type Secrets, withSecrets } from '../../../secrets.js';
import { isProtected, readEnvelope, readPrivateKey } from '../ssh/private-key.js';
import { lineOf } from '../ssh/public-key.js';
import { HYBRID } from '../stanzas/hybrid.js';
import { deriveKey, type KeyType } from '../stanzas/wrapping.js';
import { X25519 } from '../stanzas/x25519.js';
import { toBech32 } from './bech32.js';
import { identityType, readIdentityFile, SECRET_BYTES } from './identities.js';
import { type FoundKey, forEachNamed, type Keys } from './text.js';

/** The options of `generateIdentity` and `identityFromSeed`. */
export interface IdentityOptions {
  /**
   * Makes a post-quantum key pair (ML-KEM-768 with X25519) instead of an X25519 one. The default is false. The Go `age`
   * command needs version 1.3 or later for such keys.
   */
  postQuantum?: boolean | undefined;
}

/** An age key pair, as text. `generateIdentity` and `identityFromSeed` return one. */
export interface GeneratedIdentity {
  /**
   * The secret key, which decrypts: `AGE-SECRET-KEY-1…`, or `AGE-SECRET-KEY-PQ-1…` if it is post-quantum. Pass it as
   * `identities`, and keep it secret. It is a string, so it cannot be wiped from memory.
   */
  identity: string;
  /** The public key, which anyone may have: `age1…`, or `age1pq1…` if it is post-quantum. Pass it as `recipients`. */
  recipient: string;
}

function recipientText(type: KeyType, secretKey: Uint8Array): string {
  return toBech32(type.recipientPrefix, type.publicKey(currentBackend(), secretKey));
}

function keyPair(options: unknown, makeSecretKey: (type: KeyType) => Uint8Array): GeneratedIdentity {
  const type = asFlag('postQuantum', asOptions(options, ['postQuantum']).postQuantum) ? HYBRID : X25519;
  return withSecrets((secrets) => {
    const secretKey = secrets.hold(makeSecretKey(type));
    return {
      identity: toBech32(type.identityPrefix, secretKey).toUpperCase(),
      recipient: recipientText(type, secretKey),
    };
  });
}

/**
 * Generates a random age key pair. Keep `identity` secret, and give `recipient` to anyone who will encrypt files for
 * you.
 *
 * @param options `{ postQuantum: true }` makes a post-quantum pair. The default is X25519.
 * @throws `INVALID_ARGUMENT` for a bad option.
 * @example
 * ```js
 * import { generateIdentity } from 'snowmelt/age';
 *
 * const { identity, recipient } = generateIdentity();
 * console.log(identity.slice(0, 16), recipient.slice(0, 4)); // AGE-SECRET-KEY-1 age1
 * ```
 */
export function generateIdentity(options?: IdentityOptions): GeneratedIdentity {
  return keyPair(options, () => randomBytes(SECRET_BYTES));
}

/**
 * Derives an age key pair from a secret seed. The same seed and options give the same pair in every release of
 * snowmelt.
 *
 * The secret key is HKDF-SHA-256 of the seed, with no salt, and with `age-secret-key-` or `age-secret-key-pq-` as info.
 *
 * @param seed 32 bytes that are **as hard to guess as a key**, such as a passkey's PRF result or the output of
 * Argon2id. Never pass a password itself.
 * @param options `{ postQuantum: true }` makes a post-quantum pair. The default is X25519.
 * @throws `INVALID_ARGUMENT` for a seed that is not 32 bytes, or a bad option.
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { identityFromSeed } from 'snowmelt/age';
 *
 * const seed = randomBytes(32);
 * const { recipient } = identityFromSeed(seed);
 * console.log(identityFromSeed(seed).recipient === recipient); // true
 * ```
 */
export function identityFromSeed(seed: KeyBytes, options?: IdentityOptions): GeneratedIdentity {
  return keyPair(options, ({ identityPrefix }) =>
    deriveKey(currentBackend(), asSized('seed', seed, [SECRET_BYTES]), NO_BYTES, identityPrefix),
  );
}

const sshRecipientText = (key: FoundKey, secrets: Secrets): string =>
  lineOf(isProtected(key) ? readEnvelope(key).publicKey : readPrivateKey(currentBackend(), key, secrets));

/**
 * Returns the public key (recipient) that belongs to a secret key (identity).
 *
 * @param identity One secret age key, or the text or bytes of a key file that holds exactly one age or SSH secret key.
 * A protected OpenSSH file works without its passphrase, because it stores its public key unencrypted.
 * @returns `age1…`, `age1pq1…`, `ssh-ed25519 AAAA…` or `ssh-rsa AAAA…`.
 * @throws `INVALID_ARGUMENT` for a mistyped key, a public key, an encrypted age file, no key or more than one.
 * `UNSUPPORTED` for a plugin's key, a protected PEM key or another type of SSH key. `LIMIT_EXCEEDED` for a key or key
 * file that is too large.
 * @example
 * ```js
 * import { generateIdentity, recipientOf } from 'snowmelt/age';
 *
 * const { identity, recipient } = generateIdentity();
 * console.log(recipientOf(identity) === recipient); // true
 * ```
 */
export function recipientOf(identity: Keys): string;
export function recipientOf(identity: Keys, options?: unknown): string {
  refuseOptions(options);
  const recipients: string[] = [];
  forEachNamed('identity', identity, (name, file) =>
    readIdentityFile(name, file, (key, secrets) => {
      if (recipients.length > 0) throw key.refuse('is a second key. Pass one at a time');
      recipients.push(
        key.form === 'pem' ? sshRecipientText(key, secrets) : recipientText(identityType(key), key.bytes),
      );
    }),
  );
  if (recipients.length === 0) throw invalid('identity', 'one key', 'none');
  return recipients[0];
}
