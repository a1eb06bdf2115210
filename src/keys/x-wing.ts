// X-Wing's public calls. hybrid-kem.ts has the algorithm, which age's post-quantum keys use too.
import { currentBackend } from '../engine/backends.js';
import { isValidPublicKey } from '../engine/operations/ml-kem.js';
import { asSized, type KeyBytes } from '../input/bytes.js';
import { invalid } from '../input/describe.js';
import { refuseOptions } from '../input/options.js';
import { randomBytes } from '../random.js';
import { withSecrets } from '../secrets.js';
import * as kem from './hybrid-kem.js';

/** An X-Wing key pair. */
export interface XWingKeyPair {
  /** 32 bytes: the seed that both halves of the key are made from. */
  secretKey: Uint8Array<ArrayBuffer>;
  /** 1,216 bytes. */
  publicKey: Uint8Array<ArrayBuffer>;
}

/** What the sender gets from `xWing.encapsulate`. */
export interface XWingEncapsulation {
  /** 32 bytes, which can serve as a key. */
  sharedSecret: Uint8Array<ArrayBuffer>;
  /** 1,120 bytes, to send to the owner of the public key. */
  ciphertext: Uint8Array<ArrayBuffer>;
}

/** The calls of `xWing`. */
export interface XWing {
  /** Makes a key pair at random, or from a seed of 32 random bytes. The secret key is that seed, so this also finds its public key. */
  generateKeyPair(seed?: KeyBytes): XWingKeyPair;
  /** Makes a new secret for the owner of a public key. A key that no seed could give is `INVALID_ARGUMENT`, where that shows. */
  encapsulate(publicKey: KeyBytes): XWingEncapsulation;
  /** Returns the shared secret. A wrong key or a damaged ciphertext gives an unrelated secret, and usually no error. */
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
  if (!isValidPublicKey(key)) throw invalid('publicKey', 'a real public key', 'one whose ML-KEM part is out of range');
  const { ciphertext, secret } = withSecrets((secrets) => {
    const steps = kem.encapsulate(currentBackend(), key, secrets.hold(randomBytes(64)));
    for (;;) {
      const step = steps.next();
      if (step.done) return step.value;
    }
  });
  if (secret === undefined) throw invalid('publicKey', 'a real public key', 'one with a point of low order');
  return { sharedSecret: secret, ciphertext };
}

function decapsulate(secretKey: unknown, ciphertext: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  refuseOptions(options);
  const [backend, seed] = [currentBackend(), asSized('secretKey', secretKey, SEED_LENGTHS)];
  const received = new Uint8Array(asSized('ciphertext', ciphertext, [kem.CIPHERTEXT_BYTES]));
  const secret = withSecrets((secrets) => kem.decapsulate(backend, kem.expandKey(backend, seed, secrets), received));
  if (secret === undefined) throw invalid('ciphertext', 'one from encapsulate', 'one with a point of low order');
  return secret;
}

/**
 * X-Wing, also called MLKEM768-X25519: a way to send a secret to a public key, which stays safe if either ML-KEM-768 or
 * X25519 does. So it is meant to resist a quantum computer. It says nothing of who the sender is.
 *
 * @example
 * ```js
 * import { xWing } from 'snowmelt/x-wing';
 *
 * const { secretKey, publicKey } = xWing.generateKeyPair();
 * const { sharedSecret, ciphertext } = xWing.encapsulate(publicKey);
 * const sameSecret = xWing.decapsulate(secretKey, ciphertext);
 * ```
 */
export const xWing: XWing = /* @__PURE__ */ Object.freeze({ generateKeyPair, encapsulate, decapsulate });
