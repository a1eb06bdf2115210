// NaCl's box, and libsodium's sealed box: X25519, then HSalsa20, then secretbox.
import { secretbox } from '../ciphers/secretbox.js';
import type { OutputOptions } from '../ciphers/types.js';
import { type Backend, currentBackend } from '../engine/backends.js';
import { TAG_BYTES } from '../engine/engine.js';
import { digestOf } from '../engine/operations/digest.js';
import { hashSharedSecret } from '../engine/operations/secretbox.js';
import { multiplyBase, multiplyPoint, POINT_BYTES } from '../engine/operations/x25519.js';
import { SnowmeltError } from '../errors.js';
import { blake2bHash } from '../hashes/blake2b.js';
import { asBytes, asSized, type Bytes, type KeyBytes } from '../input/bytes.js';
import { invalid } from '../input/describe.js';
import { asOptions, refuseOptions } from '../input/options.js';
import { allocate } from '../input/output.js';
import { randomBytes } from '../random.js';
import { withSecrets } from '../secrets.js';

export { type SessionKeys, sessionKeys } from './session-keys.js';

/**
 * Encryption between two X25519 key pairs: give your secret key and the other side's public key.
 * Both directions share one key, so never use a 24-byte nonce twice in either.
 */
export interface Box {
  /** Returns the tag, then the ciphertext. */
  seal(
    secretKey: KeyBytes,
    publicKey: KeyBytes,
    nonce: KeyBytes,
    plaintext: Bytes,
    options?: OutputOptions,
  ): Uint8Array<ArrayBuffer>;
  /** Returns the plaintext, or throws `AUTH_FAILED`. */
  open(
    secretKey: KeyBytes,
    publicKey: KeyBytes,
    nonce: KeyBytes,
    sealed: Bytes,
    options?: OutputOptions,
  ): Uint8Array<ArrayBuffer>;
  /** The key with which `secretbox` gives the same bytes, without the key agreement that each call here repeats. */
  sharedKey(secretKey: KeyBytes, publicKey: KeyBytes): Uint8Array<ArrayBuffer>;
}

/** Encryption to an X25519 public key. Anyone can seal, so a message says nothing of its sender. */
export interface SealedBox {
  /** Returns 48 bytes more than it is given. */
  seal(publicKey: KeyBytes, plaintext: Bytes): Uint8Array<ArrayBuffer>;
  /** Returns the plaintext, or throws `AUTH_FAILED`. */
  open(secretKey: KeyBytes, sealed: Bytes): Uint8Array<ArrayBuffer>;
}

const NONCE_BYTES = 24;

const asKey = (name: string, key: unknown): Uint8Array => asSized(name, key, [POINT_BYTES]);

/** Nothing for a point of low order. */
function keyBetween(backend: Backend, secretKey: Uint8Array, point: Uint8Array): Uint8Array<ArrayBuffer> | undefined {
  const secret = multiplyPoint(backend, secretKey, point);
  return secret && withSecrets((secrets) => hashSharedSecret(backend, secrets.hold(secret)));
}

function sharedKey(secretKey: unknown, publicKey: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  refuseOptions(options);
  const key = keyBetween(currentBackend(), asKey('secretKey', secretKey), asKey('publicKey', publicKey));
  if (key === undefined) throw invalid('publicKey', 'a real public key', 'a point of low order');
  return key;
}

function withSharedKey(direction: 'seal' | 'open'): Box['seal'] {
  return (secretKey, publicKey, nonce, data, options) => {
    const out = asOptions(options, ['out']).out as OutputOptions['out'];
    return withSecrets((secrets) =>
      secretbox[direction](secrets.hold(sharedKey(secretKey, publicKey)), nonce, data, { out }),
    );
  };
}

export const box: Box = /* @__PURE__ */ Object.freeze({
  seal: /* @__PURE__ */ withSharedKey('seal'),
  open: /* @__PURE__ */ withSharedKey('open'),
  sharedKey,
});

const nonceFor = (backend: Backend, ephemeral: Uint8Array, recipient: Uint8Array): Uint8Array =>
  digestOf(backend, blake2bHash(NONCE_BYTES), [ephemeral, recipient]);

function sealTo(publicKey: unknown, plaintext: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  refuseOptions(options);
  const [backend, recipient, input] = [
    currentBackend(),
    asKey('publicKey', publicKey),
    asBytes('plaintext', plaintext),
  ];
  const { length } = input;
  const sealed = allocate(POINT_BYTES + TAG_BYTES + length);
  withSecrets((secrets) => {
    const secretKey = secrets.hold(randomBytes(POINT_BYTES));
    const ephemeral = multiplyBase(backend, secretKey);
    sealed.set(ephemeral);
    const out = sealed.subarray(POINT_BYTES);
    box.seal(secretKey, recipient, nonceFor(backend, ephemeral, recipient), input.subarray(0, length), { out });
  });
  return sealed;
}

function openSealed(secretKey: unknown, sealed: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  refuseOptions(options);
  const [backend, ownKey, input] = [currentBackend(), asKey('secretKey', secretKey), asBytes('sealed', sealed)];
  if (input.length < POINT_BYTES + TAG_BYTES) {
    throw new SnowmeltError('AUTH_FAILED', `sealed has ${input.length} bytes, too few for a public key and a tag.`);
  }
  // A copy, since another thread could change shared memory between its two uses.
  const ephemeral = new Uint8Array(input.subarray(0, POINT_BYTES));
  const nonce = nonceFor(backend, ephemeral, multiplyBase(backend, ownKey));
  const key = keyBetween(backend, ownKey, ephemeral);
  if (key === undefined)
    throw new SnowmeltError('AUTH_FAILED', 'sealed is damaged: it starts with no real public key.');
  return withSecrets((secrets) => secretbox.open(secrets.hold(key), nonce, input.subarray(POINT_BYTES)));
}

export const sealedBox: SealedBox = /* @__PURE__ */ Object.freeze({ seal: sealTo, open: openSealed });
