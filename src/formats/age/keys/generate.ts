// New keys, and the public half of one.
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

export interface IdentityOptions {
  /** ML-KEM-768 with X25519, which needs age 1.3 elsewhere. */
  postQuantum?: boolean | undefined;
}

export interface GeneratedIdentity {
  identity: string;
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

/** A new key pair. Keep `identity` secret, and hand out `recipient`. */
export function generateIdentity(options?: IdentityOptions): GeneratedIdentity {
  return keyPair(options, () => randomBytes(SECRET_BYTES));
}

/** The same key pair each time, from 32 secret and uniform bytes, such as a passkey's or Argon2id's. */
export function identityFromSeed(seed: KeyBytes, options?: IdentityOptions): GeneratedIdentity {
  return keyPair(options, ({ identityPrefix }) =>
    deriveKey(currentBackend(), asSized('seed', seed, [SECRET_BYTES]), NO_BYTES, identityPrefix),
  );
}

const sshRecipientText = (key: FoundKey, secrets: Secrets): string =>
  lineOf(isProtected(key) ? readEnvelope(key).publicKey : readPrivateKey(currentBackend(), key, secrets));

/** The public key of one identity, or of a key file that holds just one. An OpenSSH file may be protected. */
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
