// What the types of stanza share. Each wraps the file's key for one reader.
import { AeadKey, type AeadSpec, type Direction, specOf } from '../../ciphers/aead.js';
import { chacha20Poly1305 } from '../../ciphers/chacha.js';
import type { Backend } from '../../engine/backends.js';
import { hkdf } from '../../hashes/hmac.js';
import { SHA256 } from '../../hashes/sha256.js';
import { NO_BYTES } from '../../input/bytes.js';
import type { Task } from '../../turns.js';
import { bytesOf } from '../ascii.js';
import { fromBase64, toBase64 } from '../base64.js';
import { malformed, type Stanza } from '../header.js';

export const FILE_KEY_BYTES = 16;
const BODY_BYTES = 32;

export interface Recipient {
  /** As long as those that `wrap` makes. */
  readonly blank: Stanza;
  wrap(fileKey: Uint8Array): Task<Stanza>;
  destroy?(): void;
}

export interface Identity {
  /** Of the stanzas that it is given. */
  readonly type: string;
  /** The file key, or nothing if the stanza is for someone else. */
  unwrap(stanza: Stanza): Task<Uint8Array | undefined>;
  destroy(): void;
}

/** A kind of key pair. */
export interface KeyType {
  readonly recipientPrefix: string;
  readonly identityPrefix: string;
  readonly publicKeyBytes: number;
  publicKey(backend: Backend, secretKey: Uint8Array): Uint8Array;
  isValid(backend: Backend, publicKey: Uint8Array): boolean;
  recipient(backend: Backend, publicKey: Uint8Array): Recipient;
  /** Copies the key. */
  identity(backend: Backend, secretKey: Uint8Array): Identity;
}

export function deriveKey(backend: Backend, secret: Uint8Array, salt: Uint8Array, label: string): Uint8Array {
  return hkdf(backend, SHA256, secret, salt, bytesOf(label), 32);
}

/** Wipes `key`. */
export function aeadKey(backend: Backend, key: Uint8Array): AeadKey {
  const ready = new AeadKey(backend, specOf(chacha20Poly1305) as AeadSpec, key);
  key.fill(0);
  return ready;
}

export interface WrapKey {
  readonly key: Uint8Array;
  /** Zeros by default. */
  readonly nonce?: Uint8Array;
}

function convert(
  backend: Backend,
  direction: Direction,
  { key, nonce = new Uint8Array(12) }: WrapKey,
  input: Uint8Array,
): Uint8Array | undefined {
  const output = new Uint8Array(direction === 'seal' ? BODY_BYTES : FILE_KEY_BYTES);
  const ready = aeadKey(backend, key);
  const authentic = ready.run(direction, nonce, NO_BYTES, input, output);
  ready.destroy();
  nonce.fill(0);
  return authentic ? output : undefined;
}

/** This and `openBody` wipe the wrap key. */
export function sealBody(backend: Backend, wrapKey: WrapKey, fileKey: Uint8Array): Uint8Array {
  return convert(backend, 'seal', wrapKey, fileKey) as Uint8Array;
}

export function openBody(backend: Backend, wrapKey: WrapKey, { body }: Stanza): Uint8Array | undefined {
  return convert(backend, 'open', wrapKey, body);
}

export function blankStanza(type: string, firstArgumentBytes: number, ...more: string[]): Stanza {
  return { type, args: [toBase64(new Uint8Array(firstArgumentBytes)), ...more], body: new Uint8Array(BODY_BYTES) };
}

/** Checks the shape of a stanza of a known type, and decodes its first argument. */
export function firstArgument({ type, args, body }: Stanza, length: number, argumentCount = 1): Uint8Array {
  const bytes = args.length === argumentCount ? fromBase64(args[0]) : undefined;
  if (bytes?.length !== length || body.length !== BODY_BYTES)
    throw malformed(`its ${type} stanza has the wrong arguments or length`);
  return bytes;
}
