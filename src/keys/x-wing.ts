/**
 * X-Wing (MLKEM768-X25519), a post-quantum key encapsulation mechanism for building protocols. To encrypt files, use
 * the post-quantum keys of `snowmelt/age`.
 *
 * @module
 */

// The algorithm is in hybrid-kem.ts, which age's post-quantum keys use too.
import { currentBackend } from '../engine/backends.js';
import { isValidPublicKey } from '../engine/operations/ml-kem.js';
import { asSized, type KeyBytes } from '../input/bytes.js';
import { invalid } from '../input/describe.js';
import { refuseOptions } from '../input/options.js';
import { randomBytes } from '../random.js';
import { withSecrets } from '../secrets.js';
import * as kem from './hybrid-kem.js';

/** An X-Wing key pair, from `xWing.generateKeyPair`. */
export interface XWingKeyPair {
  /** The secret key: a 32-byte seed, from which the ML-KEM and X25519 keys are derived. Keep it private. */
  secretKey: Uint8Array<ArrayBuffer>;
  /** The public key: 1,216 bytes, which you can give to anyone. */
  publicKey: Uint8Array<ArrayBuffer>;
}

/** What the sender gets from `xWing.encapsulate`. */
export interface XWingEncapsulation {
  /** The shared secret: 32 bytes, which you can use directly as a key. Keep it private. */
  sharedSecret: Uint8Array<ArrayBuffer>;
  /** The 1,120 bytes to send to the owner of the public key, who passes them to `xWing.decapsulate`. */
  ciphertext: Uint8Array<ArrayBuffer>;
}

/** The type of `xWing`: a post-quantum key encapsulation mechanism (KEM) that combines ML-KEM-768 and X25519. */
export interface XWing {
  /**
   * Makes a key pair: a secret key of 32 bytes and a public key of 1,216 bytes.
   *
   * @param seed - 32 random bytes. By default, new ones are picked. The secret key is a copy of the seed, so pass a
   * secret key to get its public key again.
   * @throws `INVALID_ARGUMENT` if the seed is not 32 bytes.
   */
  generateKeyPair(seed?: KeyBytes): XWingKeyPair;
  /**
   * Makes a new 32-byte shared secret, and a 1,120-byte ciphertext from which the owner of `publicKey` gets the same
   * secret.
   *
   * @throws `INVALID_ARGUMENT` if the public key is not 1,216 bytes, its ML-KEM part fails the check of FIPS 203, or
   * its X25519 part has a low order.
   */
  encapsulate(publicKey: KeyBytes): XWingEncapsulation;
  /**
   * Returns the 32-byte shared secret of a ciphertext from `encapsulate`.
   *
   * **A wrong key or a damaged ciphertext gives an unrelated secret, and usually no error.** Use the secret with an
   * AEAD, whose tag then detects the mistake.
   *
   * @throws `INVALID_ARGUMENT` if the secret key is not 32 bytes, the ciphertext is not 1,120 bytes, or its X25519 part
   * has a low order.
   */
  decapsulate(secretKey: KeyBytes, ciphertext: KeyBytes): Uint8Array<ArrayBuffer>;
}

const SEED_LENGTHS = [32];

function generateKeyPair(seed?: unknown, options?: unknown): XWingKeyPair {
  refuseOptions(options);
  const secretKey = seed === undefined ? randomBytes(32) : new Uint8Array(asSized('seed', seed, SEED_LENGTHS));
  return {
    secretKey,
    publicKey: withSecrets((secrets) => kem.expandKey(currentBackend(), secretKey, secrets).publicKey),
  };
}

function encapsulate(publicKey: unknown, options?: unknown): XWingEncapsulation {
  refuseOptions(options);
  // A copy, here and below, since another thread could change shared memory between its uses.
  const key = new Uint8Array(asSized('publicKey', publicKey, [kem.PUBLIC_KEY_BYTES]));
  if (!isValidPublicKey(key))
    throw invalid('publicKey', 'a valid X-Wing public key', 'one whose ML-KEM part is out of range');
  const { ciphertext, secret } = withSecrets((secrets) => {
    const steps = kem.encapsulate(currentBackend(), key, secrets.hold(randomBytes(64)));
    for (;;) {
      const step = steps.next();
      if (step.done) return step.value;
    }
  });
  if (secret === undefined) throw invalid('publicKey', 'a valid X-Wing public key', 'one with a point of low order');
  return { sharedSecret: secret, ciphertext };
}

function decapsulate(secretKey: unknown, ciphertext: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  refuseOptions(options);
  const [backend, seed] = [currentBackend(), asSized('secretKey', secretKey, SEED_LENGTHS)];
  const received = new Uint8Array(asSized('ciphertext', ciphertext, [kem.CIPHERTEXT_BYTES]));
  const secret = withSecrets((secrets) => kem.decapsulate(backend, kem.expandKey(backend, seed, secrets), received));
  if (secret === undefined)
    throw invalid('ciphertext', 'a ciphertext from encapsulate()', 'one with a point of low order');
  return secret;
}

/**
 * X-Wing (draft-connolly-cfrg-xwing-kem), also called MLKEM768-X25519: a key encapsulation mechanism, which sends a new
 * secret to the owner of a public key. It stays secure if either ML-KEM-768 or X25519 does, so it is meant to resist a
 * quantum computer.
 *
 * The secret key and the shared secret have 32 bytes, the public key 1,216, and the ciphertext 1,120. Anyone can
 * encapsulate, so a ciphertext does not prove who sent it.
 *
 * @example
 * ```js
 * import { equalBytes } from 'snowmelt';
 * import { xWing } from 'snowmelt/x-wing';
 *
 * const { secretKey, publicKey } = xWing.generateKeyPair();
 * // The sender keeps the secret, and sends the ciphertext.
 * const { sharedSecret, ciphertext } = xWing.encapsulate(publicKey);
 * console.log(equalBytes(xWing.decapsulate(secretKey, ciphertext), sharedSecret)); // true
 * ```
 * @throws `INVALID_ARGUMENT` for a key or ciphertext of the wrong type or length, an invalid public key, or an X25519
 * part of low order.
 */
export const xWing: XWing = /* @__PURE__ */ Object.freeze({ generateKeyPair, encapsulate, decapsulate });
