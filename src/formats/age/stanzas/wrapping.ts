// Shared code for all stanza types. A stanza holds the file key, wrapped (encrypted) for one recipient.

import { bytesOf } from '../../../encoding/ascii.js';
import { fromBase64 } from '../../../encoding/base64.js';
import type { Backend } from '../../../engine/backends.js';
import type { Direction } from '../../../engine/engine.js';
import { type AeadPrimitive, convertMessage, ONE_PASS } from '../../../engine/operations/aead.js';
import { ageAead } from '../../../generated/age.js';
import { hkdf } from '../../../hashes/hmac.js';
import { SHA256 } from '../../../hashes/sha256.js';
import { NO_BYTES } from '../../../input/bytes.js';
import { withSecrets } from '../../../secrets.js';
import type { Task } from '../../../turns.js';
import { malformed, type Stanza } from '../header.js';

export const FILE_KEY_BYTES = 16;
const BODY_BYTES = 32;

/** ChaCha20-Poly1305, which age uses throughout, and the length of its nonce. */
export const AEAD: AeadPrimitive = { algorithm: ageAead, mode: ONE_PASS, tagLength: 16 };
export const AEAD_NONCE_BYTES = 12;

/** What a custom recipient returns. All recipients of a file must have the same labels. */
export interface Wrapped {
  readonly stanzas: readonly Stanza[];
  readonly labels: readonly string[];
}

export interface Recipient {
  /** A stanza of zeros with the length of a real one, for working out a file's size. A custom recipient has none. */
  readonly blank?: Stanza;
  readonly isPostQuantum?: boolean;
  /** Set for a custom recipient that has not said whether it is post-quantum. Its labels then decide. */
  readonly isUndecided?: boolean;
  wrap(fileKey: Uint8Array): Task<Stanza | Wrapped>;
  destroy?(): void;
}

export interface Identity {
  /** The type of stanza that this identity can unwrap. */
  readonly type: string;
  /** The file key, or nothing if the stanza is for someone else. */
  unwrap(stanza: Stanza): Task<Uint8Array | undefined>;
  destroy?(): void;
}

/** A kind of public key that is written in Bech32. */
export interface RecipientType {
  readonly recipientPrefix: string;
  readonly publicKeyBytes: number;
  isValid(publicKey: Uint8Array): boolean;
  recipient(backend: Backend, publicKey: Uint8Array): Recipient;
}

/** A kind of key whose secret keys are written in Bech32 too. */
export interface KeyType extends RecipientType {
  readonly identityPrefix: string;
  publicKey(backend: Backend, secretKey: Uint8Array): Uint8Array;
  /** Copies the key. */
  identity(backend: Backend, secretKey: Uint8Array): Identity;
}

/** The domain separation label of a stanza type, which keeps its derived keys apart from those of other types. */
export const labelOf = (type: string): string => `age-encryption.org/v1/${type}`;

export function deriveKey(backend: Backend, secret: Uint8Array, salt: Uint8Array, label: string): Uint8Array {
  return hkdf(backend, SHA256, secret, salt, bytesOf(label), 32);
}

export interface WrapKey {
  readonly key: Uint8Array;
  /** Zeros by default. */
  readonly nonce?: Uint8Array;
}

function convert(
  backend: Backend,
  direction: Direction,
  { key, nonce = new Uint8Array(AEAD_NONCE_BYTES) }: WrapKey,
  input: Uint8Array,
): Uint8Array | undefined {
  const output = new Uint8Array(direction === 'seal' ? BODY_BYTES : FILE_KEY_BYTES);
  return withSecrets((secrets) => {
    const message = { key: secrets.hold(key), direction, nonce: secrets.hold(nonce), aad: NO_BYTES, input, output };
    return convertMessage(backend, { ...message, aead: AEAD }) ? output : undefined;
  });
}

/** This and `openBody` wipe the wrap key. */
export function sealBody(backend: Backend, wrapKey: WrapKey, fileKey: Uint8Array): Uint8Array {
  return convert(backend, 'seal', wrapKey, fileKey) as Uint8Array;
}

export function openBody(backend: Backend, wrapKey: WrapKey, { body }: Stanza): Uint8Array | undefined {
  return convert(backend, 'open', wrapKey, body);
}

/** In `args`, a number stands for the base64 of that many bytes, and a string is used as it is. */
export function blankStanza(type: string, args: readonly (number | string)[], bodyBytes = BODY_BYTES): Stanza {
  return {
    type,
    args: args.map((arg) => (typeof arg === 'string' ? arg : 'A'.repeat(Math.ceil((4 * arg) / 3)))),
    body: new Uint8Array(bodyBytes),
  };
}

export const misshapen = (type: string): Error => malformed(`its ${type} stanza has the wrong arguments or length`);

export const lowOrder = (type: string): Error => malformed(`its ${type} stanza holds a point of low order`);

/** Checks the shape of a stanza of a known type, and decodes one of its arguments. */
export function argumentOf({ type, args, body }: Stanza, length: number, count = 1, index = 0): Uint8Array {
  const bytes = args.length === count ? fromBase64(args[index]) : undefined;
  if (bytes?.length !== length || body.length !== BODY_BYTES) throw misshapen(type);
  return bytes;
}
