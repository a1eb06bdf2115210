/**
 * X25519 key agreement (RFC 7748), and conversion from Ed25519 keys.
 *
 * @module
 */

import { currentBackend } from '../engine/backends.js';
import { multiplyBase, multiplyPoint, POINT_BYTES } from '../engine/operations/x25519.js';
import { asSized, type KeyBytes } from '../input/bytes.js';
import { invalid } from '../input/describe.js';
import { refuseOptions } from '../input/options.js';
import { randomBytes } from '../random.js';
import { withSecrets } from '../secrets.js';
import { bytesOfNumber } from './big-numbers.js';
import { montgomeryOf, scalarOf } from './edwards.js';

/** An X25519 key pair, from `x25519.generateKeyPair`. */
export interface X25519KeyPair {
  /** The secret key: 32 random bytes. Keep it private. */
  secretKey: Uint8Array<ArrayBuffer>;
  /** The public key: 32 bytes, which you can give to anyone. */
  publicKey: Uint8Array<ArrayBuffer>;
}

/** The type of `x25519`: the key agreement of RFC 7748. Keys and shared secrets have 32 bytes. */
export interface X25519 {
  /**
   * Makes a new random key pair. Each key has 32 bytes.
   *
   * @throws `UNSUPPORTED` if the runtime has no secure random generator.
   */
  generateKeyPair(): X25519KeyPair;
  /**
   * Returns the 32-byte public key that belongs to a secret key.
   *
   * @throws `INVALID_ARGUMENT` if `secretKey` is not 32 bytes.
   */
  publicKey(secretKey: KeyBytes): Uint8Array<ArrayBuffer>;
  /**
   * Computes the 32-byte secret that both sides share. **Do not use it directly as a key**: pass it to `hkdf`, with
   * both public keys in `info`.
   *
   * @param secretKey - Your own secret key: 32 bytes.
   * @param publicKey - The other side's public key: 32 bytes. As RFC 7748 requires, its top bit is ignored and values
   * above the field's prime are accepted, so several encodings give the same secret.
   * @throws `INVALID_ARGUMENT` if a key is not 32 bytes, or the public key has a low order, which would make the secret
   * all zeros.
   */
  sharedSecret(secretKey: KeyBytes, publicKey: KeyBytes): Uint8Array<ArrayBuffer>;
  /**
   * Converts a 32-byte Ed25519 public key to an X25519 public key, as libsodium's
   * `crypto_sign_ed25519_pk_to_curve25519` does. Use it to encrypt to someone who has only a signing key. In a new
   * design, keep separate keys for signing and encrypting.
   *
   * @example
   * ```js
   * import { generateKeyPairSync } from 'node:crypto';
   * import { sealedBox } from 'snowmelt/box';
   * import { x25519 } from 'snowmelt/x25519';
   *
   * const { publicKey } = generateKeyPairSync('ed25519');
   * const rawKey = publicKey.export({ type: 'spki', format: 'der' }).subarray(-32);
   * const sealed = sealedBox.seal(x25519.fromEd25519PublicKey(rawKey), new TextEncoder().encode('hello'));
   * ```
   * @throws `INVALID_ARGUMENT` if the key is not 32 bytes, or is a point that is off the curve, has a low order or is
   * outside the main subgroup.
   */
  fromEd25519PublicKey(publicKey: KeyBytes): Uint8Array<ArrayBuffer>;
  /**
   * Converts an Ed25519 secret key to a 32-byte X25519 secret key, as libsodium's
   * `crypto_sign_ed25519_sk_to_curve25519` does.
   *
   * @example
   * ```js
   * import { generateKeyPairSync } from 'node:crypto';
   * import { x25519 } from 'snowmelt/x25519';
   *
   * const { privateKey } = generateKeyPairSync('ed25519');
   * const seed = privateKey.export({ type: 'pkcs8', format: 'der' }).subarray(-32);
   * const secretKey = x25519.fromEd25519SecretKey(seed);
   * ```
   * @param secretKey - The 32-byte seed, or libsodium's 64-byte secret key, of which only the first 32 bytes are read.
   * @throws `INVALID_ARGUMENT` if the key is not 32 or 64 bytes.
   */
  fromEd25519SecretKey(secretKey: KeyBytes): Uint8Array<ArrayBuffer>;
}

const asKey = (name: string, key: unknown): Uint8Array => asSized(name, key, [POINT_BYTES]);

/**
 * Valid keys are in the subgroup whose order is the prime L. This scalar, 5L - 1, is a multiple of 8 that clamping does
 * not change. Multiplying by it negates a point of that subgroup, which leaves the point's X25519 form the same. It
 * changes the X25519 form of every other point, on the curve or off it.
 */
const SUBGROUP_TEST = 0x50000000000000000000000000000000685ae1592ed6102fb85bef83d0cd23a0n;

function fromEd25519PublicKey(publicKey: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  refuseOptions(options);
  const point = montgomeryOf(asKey('publicKey', publicKey));
  const product = multiplyPoint(currentBackend(), bytesOfNumber(SUBGROUP_TEST).reverse(), point);
  if (product?.every((byte, i) => byte === point[i])) return point;
  throw invalid('publicKey', 'a real Ed25519 public key', 'a point that no secret key gives');
}

function fromEd25519SecretKey(secretKey: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  refuseOptions(options);
  const seed = asSized('secretKey', secretKey, [32, 64]).subarray(0, 32);
  const key = withSecrets((secrets) => scalarOf(currentBackend(), seed, secrets).slice());
  // X25519 would clamp it anyway, but libsodium returns it clamped.
  key[0] &= 248;
  key[31] = (key[31] & 127) | 64;
  return key;
}

/**
 * X25519 key agreement (RFC 7748): two sides exchange public keys, and each computes the same secret. Keys and shared
 * secrets have 32 bytes. To encrypt to a public key, use `snowmelt/age` or `snowmelt/box`, which do the other steps
 * too.
 *
 * Pass the shared secret through `hkdf` before you use it as a key. X25519 does not prove whose public key you have, so
 * check that in some other way.
 *
 * @example
 * ```js
 * import { equalBytes } from 'snowmelt';
 * import { x25519 } from 'snowmelt/x25519';
 *
 * const alice = x25519.generateKeyPair();
 * const bob = x25519.generateKeyPair();
 * const secret = x25519.sharedSecret(alice.secretKey, bob.publicKey);
 * console.log(equalBytes(secret, x25519.sharedSecret(bob.secretKey, alice.publicKey))); // true
 * ```
 * @throws `INVALID_ARGUMENT` for a key of the wrong type or length, or a public key of low order.
 */
export const x25519: X25519 = /* @__PURE__ */ Object.freeze({
  generateKeyPair(options?: unknown) {
    refuseOptions(options);
    const secretKey = randomBytes(POINT_BYTES);
    return { secretKey, publicKey: multiplyBase(currentBackend(), secretKey) };
  },
  publicKey(secretKey: unknown, options?: unknown) {
    refuseOptions(options);
    return multiplyBase(currentBackend(), asKey('secretKey', secretKey));
  },
  sharedSecret(secretKey: unknown, publicKey: unknown, options?: unknown) {
    refuseOptions(options);
    const secret = multiplyPoint(currentBackend(), asKey('secretKey', secretKey), asKey('publicKey', publicKey));
    if (secret === undefined) throw invalid('publicKey', 'a valid X25519 public key', 'a point of low order');
    return secret;
  },
  fromEd25519PublicKey,
  fromEd25519SecretKey,
});
