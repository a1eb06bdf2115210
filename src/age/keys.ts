import { type Backend, currentBackend } from '../engine/backends.js';
import { invalid } from '../input/describe.js';
import { asFlag, asOptions, refuseOptions } from '../input/options.js';
import { randomBytes } from '../random.js';
import { withSecrets } from '../secrets.js';
import { toBech32 } from './bech32.js';
import { MAX_STANZAS } from './header.js';
import { type KeyLine, type Keys, readKeys } from './key-text.js';
import { HYBRID } from './stanzas/hybrid.js';
import type { Identity, KeyType, Recipient } from './stanzas/wrapping.js';
import { X25519 } from './stanzas/x25519.js';

const TYPES = [X25519, HYBRID];
const SECRET_BYTES = 32;

function recipientType({ prefix, bytes, refuse }: KeyLine): KeyType {
  const type = TYPES.find(({ recipientPrefix }) => recipientPrefix === prefix);
  if (prefix.startsWith('age-secret-key-'))
    throw refuse('is a secret key. Keep it to yourself, and pass recipientOf(identity)');
  if (type?.publicKeyBytes !== bytes.length) throw refuse('is not a recipient: its prefix or length is wrong');
  return type;
}

function identityType({ prefix, bytes, refuse }: KeyLine): KeyType {
  const type = TYPES.find(({ identityPrefix }) => identityPrefix === prefix);
  if (!prefix.startsWith('age-'))
    throw refuse('is a public key. Decrypting needs the secret key, which starts with AGE-SECRET-KEY-');
  if (type === undefined || bytes.length !== SECRET_BYTES)
    throw refuse('is not an identity: its prefix or length is wrong');
  return type;
}

export function readRecipients(backend: Backend, keys: unknown): Recipient[] {
  const found: { type: KeyType; key: KeyLine }[] = [];
  readKeys('recipients', keys, (key) => {
    const type = recipientType(key);
    if (found.length === MAX_STANZAS) throw invalid('recipients', `at most ${MAX_STANZAS} keys`, 'more');
    if (found.length > 0 && type !== found[0].type) {
      throw key.refuse(
        'mixes post-quantum and classical recipients, and the file would be only as safe as the classical ones',
      );
    }
    found.push({ type, key: { ...key, bytes: key.bytes.slice() } });
  });
  if (found.length === 0) throw invalid('recipients', 'at least one key', 'none');
  return found.map(({ type, key }) => {
    if (!type.isValid(key.bytes))
      throw key.refuse('is not a real public key: it has a low order, or a value out of range');
    return type.recipient(backend, key.bytes);
  });
}

/** Adds to `identities`, so that the caller can destroy those that came before an error. */
export function readIdentities(backend: Backend, keys: unknown, identities: Identity[]): void {
  readKeys('identities', keys, (key) => identities.push(identityType(key).identity(backend, key.bytes)));
}

function recipientText(type: KeyType, secretKey: Uint8Array): string {
  return toBech32(type.recipientPrefix, type.publicKey(currentBackend(), secretKey));
}

export interface IdentityOptions {
  /** ML-KEM-768 with X25519, which needs age 1.3 elsewhere. */
  postQuantum?: boolean | undefined;
}

export interface GeneratedIdentity {
  identity: string;
  recipient: string;
}

/** A new key pair. Keep `identity` secret, and hand out `recipient`. */
export function generateIdentity(options?: IdentityOptions): GeneratedIdentity {
  const type = asFlag('postQuantum', asOptions(options, ['postQuantum']).postQuantum) ? HYBRID : X25519;
  return withSecrets((secrets) => {
    const secretKey = secrets.hold(randomBytes(SECRET_BYTES));
    return {
      identity: toBech32(type.identityPrefix, secretKey).toUpperCase(),
      recipient: recipientText(type, secretKey),
    };
  });
}

/** The public key of one identity, or of a key file that holds just one. */
export function recipientOf(identity: Keys): string;
export function recipientOf(identity: Keys, options?: unknown): string {
  refuseOptions(options);
  const recipients: string[] = [];
  readKeys('identity', identity, (key) => {
    if (recipients.length > 0) throw key.refuse('is a second key. Pass one at a time');
    recipients.push(recipientText(identityType(key), key.bytes));
  });
  if (recipients.length === 0) throw invalid('identity', 'one key', 'none');
  return recipients[0];
}
