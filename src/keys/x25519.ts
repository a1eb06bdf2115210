import { currentBackend } from '../engine/backends.js';
import { multiplyBase, multiplyPoint, POINT_BYTES } from '../engine/operations/x25519.js';
import { asSized, type KeyBytes } from '../input/bytes.js';
import { invalid } from '../input/describe.js';
import { refuseOptions } from '../input/options.js';
import { randomBytes } from '../random.js';
import { withSecrets } from '../secrets.js';
import { bytesOfNumber } from './big-numbers.js';
import { montgomeryOf, scalarOf } from './edwards.js';

export interface X25519KeyPair {
  secretKey: Uint8Array<ArrayBuffer>;
  publicKey: Uint8Array<ArrayBuffer>;
}

/** RFC 7748's key agreement. Keys and secrets have 32 bytes. */
export interface X25519 {
  generateKeyPair(): X25519KeyPair;
  publicKey(secretKey: KeyBytes): Uint8Array<ArrayBuffer>;
  /** Not yet a key: hash it with both public keys. Refuses a public key that would make it all zeros. */
  sharedSecret(secretKey: KeyBytes, publicKey: KeyBytes): Uint8Array<ArrayBuffer>;
  /**
   * Converts an Ed25519 public key, as libsodium's `crypto_sign_ed25519_pk_to_curve25519` does, so that you can encrypt to
   * someone of whom you know only a signing key.
   *
   * @example
   * ```js
   * import { sealedBox } from 'snowmelt/box';
   * import { x25519 } from 'snowmelt/x25519';
   *
   * const sealed = sealedBox.seal(x25519.fromEd25519PublicKey(theirSigningKey), message);
   * ```
   * @throws `INVALID_ARGUMENT` unless it is a point that some Ed25519 secret key gives.
   */
  fromEd25519PublicKey(publicKey: KeyBytes): Uint8Array<ArrayBuffer>;
  /**
   * Converts an Ed25519 secret key, as libsodium's `crypto_sign_ed25519_sk_to_curve25519` does. It takes the seed of 32
   * bytes, or libsodium's 64, of which only the first 32 are read.
   *
   * @example
   * ```js
   * import { sealedBox } from 'snowmelt/box';
   * import { x25519 } from 'snowmelt/x25519';
   *
   * const message = sealedBox.open(x25519.fromEd25519SecretKey(mySigningKey), sealed);
   * ```
   */
  fromEd25519SecretKey(secretKey: KeyBytes): Uint8Array<ArrayBuffer>;
}

const asKey = (name: string, key: unknown): Uint8Array => asSized(name, key, [POINT_BYTES]);

/**
 * Real keys lie in the subgroup whose order is the prime L. The scalar 5L - 1 is a multiple of 8 that clamping leaves alone,
 * so it negates a point of that subgroup, which keeps its X25519 form, and moves every other point, on the curve or off it.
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
    if (secret === undefined) throw invalid('publicKey', 'a real public key', 'a point of low order');
    return secret;
  },
  fromEd25519PublicKey,
  fromEd25519SecretKey,
});
