/**
 * Public-key encryption of short messages with X25519 key pairs: NaCl's `box`, and libsodium's sealed box and session
 * keys. Both boxes use X25519, then HSalsa20, then secretbox. For files and streams, use `snowmelt/age`.
 *
 * @module
 */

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
 * The type of `box`: authenticated encryption between two X25519 key pairs. Each side passes its own secret key and the
 * other side's public key. Both directions share one key, so a nonce must not repeat in either direction.
 */
export interface Box {
  /**
   * Encrypts and authenticates one message. The secret key comes before the public key, unlike in libsodium and
   * TweetNaCl. Swapped keys cannot be detected, and give a message that the recipient cannot open.
   *
   * @param secretKey - Your own secret key: 32 bytes.
   * @param publicKey - The recipient's public key: 32 bytes.
   * @param nonce - 24 bytes, which may be random. Never use a nonce twice between the same two key pairs, in either
   * direction. It is not part of the result.
   * @returns A 16-byte tag, followed by the ciphertext.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a public key of low order.
   */
  seal(
    secretKey: KeyBytes,
    publicKey: KeyBytes,
    nonce: KeyBytes,
    plaintext: Bytes,
    options?: OutputOptions,
  ): Uint8Array<ArrayBuffer>;
  /**
   * Checks and decrypts one message.
   *
   * @param secretKey - Your own secret key: 32 bytes.
   * @param publicKey - The sender's public key: 32 bytes.
   * @param nonce - The 24-byte nonce that the message was sealed with.
   * @param sealed - The 16-byte tag, followed by the ciphertext.
   * @returns The plaintext.
   * @throws `AUTH_FAILED` if the data is damaged or too short, or a key or the nonce differs.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a public key of low order.
   */
  open(
    secretKey: KeyBytes,
    publicKey: KeyBytes,
    nonce: KeyBytes,
    sealed: Bytes,
    options?: OutputOptions,
  ): Uint8Array<ArrayBuffer>;
  /**
   * Returns the 32-byte key that the two sides share, as libsodium's `crypto_box_beforenm` does. With this key,
   * `secretbox` gives the same bytes as `box`, and saves a key agreement for each message.
   *
   * @param secretKey - Your own secret key: 32 bytes.
   * @param publicKey - The other side's public key: 32 bytes.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a public key of low order.
   */
  sharedKey(secretKey: KeyBytes, publicKey: KeyBytes): Uint8Array<ArrayBuffer>;
}

/**
 * The type of `sealedBox`: encryption to an X25519 public key. Anyone with that key can seal, so a message does not
 * prove who sent it.
 */
export interface SealedBox {
  /**
   * Encrypts one message so that only the owner of `publicKey` can open it. The key comes first, unlike in libsodium.
   *
   * @param publicKey - The recipient's X25519 public key: 32 bytes.
   * @returns A one-time public key, a tag and the ciphertext: 48 bytes more than the plaintext.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a public key of low order.
   */
  seal(publicKey: KeyBytes, plaintext: Bytes): Uint8Array<ArrayBuffer>;
  /**
   * Checks and decrypts one message.
   *
   * @param secretKey - The recipient's X25519 secret key: 32 bytes.
   * @returns The plaintext.
   * @throws `AUTH_FAILED` if the data is damaged or too short, or was sealed to another key.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
   */
  open(secretKey: KeyBytes, sealed: Bytes): Uint8Array<ArrayBuffer>;
}

const NONCE_BYTES = 24;

const asKey = (name: string, key: unknown): Uint8Array => asSized(name, key, [POINT_BYTES]);

/** Returns undefined if the point has a low order. */
function keyBetween(backend: Backend, secretKey: Uint8Array, point: Uint8Array): Uint8Array<ArrayBuffer> | undefined {
  const secret = multiplyPoint(backend, secretKey, point);
  return secret && withSecrets((secrets) => hashSharedSecret(backend, secrets.hold(secret)));
}

function sharedKey(secretKey: unknown, publicKey: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  refuseOptions(options);
  const key = keyBetween(currentBackend(), asKey('secretKey', secretKey), asKey('publicKey', publicKey));
  if (key === undefined) throw invalid('publicKey', 'a valid X25519 public key', 'a point of low order');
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

/**
 * NaCl's `crypto_box`: authenticated encryption between two X25519 key pairs. Keys have 32 bytes, the nonce 24 and the
 * tag 16. A message that opens was sealed by one of the two sides. It is not a signature, because the recipient could
 * have made it.
 *
 * **Both directions share one key**, so a nonce must not repeat in either direction: pick it at random. For the same
 * reason, your own message opens if someone sends it back to you, so put the direction in the message.
 *
 * It takes no associated data, and does not detect replays. Whoever later learns either secret key can open every
 * message.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { box } from 'snowmelt/box';
 * import { x25519 } from 'snowmelt/x25519';
 *
 * const alice = x25519.generateKeyPair();
 * const bob = x25519.generateKeyPair();
 * const nonce = randomBytes(24);
 * const sealed = box.seal(alice.secretKey, bob.publicKey, nonce, new TextEncoder().encode('hello'));
 * const plaintext = box.open(bob.secretKey, alice.publicKey, nonce, sealed);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `AUTH_FAILED` from `open` if the data is damaged, or a key or the nonce differs.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a public key of low order.
 */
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
    throw new SnowmeltError('AUTH_FAILED', 'sealed is damaged: it does not start with a valid public key.');
  return withSecrets((secrets) => secretbox.open(secrets.hold(key), nonce, input.subarray(POINT_BYTES)));
}

/**
 * libsodium's sealed box (`crypto_box_seal`): encrypts a short message to a 32-byte X25519 public key. It needs no
 * nonce, and adds 48 bytes.
 *
 * **Anyone with the public key can seal**, so a message does not prove who sent it. Use `box` if the recipient must
 * know that. It takes no associated data, and does not detect replays. Whoever later learns the secret key can open
 * every message.
 *
 * @example
 * ```js
 * import { sealedBox } from 'snowmelt/box';
 * import { x25519 } from 'snowmelt/x25519';
 *
 * const { secretKey, publicKey } = x25519.generateKeyPair();
 * const sealed = sealedBox.seal(publicKey, new TextEncoder().encode('hello'));
 * const plaintext = sealedBox.open(secretKey, sealed);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `AUTH_FAILED` from `open` if the data is damaged, or was sealed to another key.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a public key of low order.
 */
export const sealedBox: SealedBox = /* @__PURE__ */ Object.freeze({ seal: sealTo, open: openSealed });
