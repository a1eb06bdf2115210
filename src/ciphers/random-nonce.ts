import { TAG_BYTES } from '../engine/engine.js';
import { SnowmeltError } from '../errors.js';
import { asBytes, asSized, type Bytes, type KeyBytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { asOptions, refuseOptions } from '../input/options.js';
import { allocate } from '../input/output.js';
import { randomBytes } from '../random.js';
import { specOf } from './aead.js';
import { isSecretbox, type Secretbox } from './secretbox-type.js';
import type { AadOptions, Aead } from './types.js';

/**
 * A cipher that picks its own nonces. Keep a key to 2^32 messages, or to 2^48 with AEGIS-128L.
 * xchacha20Poly1305 and AEGIS-256 have no such limit, and AES-GCM-SIV's is higher.
 */
export interface RandomNonceCipher {
  /** Returns a fresh nonce, then the cipher's own output. */
  seal(key: KeyBytes, plaintext: Bytes, options?: AadOptions): Uint8Array<ArrayBuffer>;
  /** Returns the plaintext, or throws `AUTH_FAILED`. */
  open(key: KeyBytes, sealed: Bytes, options?: AadOptions): Uint8Array<ArrayBuffer>;
}

/** What `withRandomNonce(secretbox)` gives. It takes no `aad`, and has no limit on the number of messages. */
export interface RandomNonceSecretbox {
  /** Returns a fresh nonce, then the tag, then the ciphertext. */
  seal(key: KeyBytes, plaintext: Bytes): Uint8Array<ArrayBuffer>;
  /** Returns the plaintext, or throws `AUTH_FAILED`. */
  open(key: KeyBytes, sealed: Bytes): Uint8Array<ArrayBuffer>;
}

/** Shorter random nonces repeat within the life of an ordinary key. */
const MIN_NONCE_BYTES = 12;

/**
 * Wraps an AEAD, so that it picks a random nonce for each message and stores it in front.
 *
 * @example
 * ```js
 * import { randomBytes, withRandomNonce } from 'snowmelt';
 * import { xchacha20Poly1305 } from 'snowmelt/chacha';
 *
 * const cipher = withRandomNonce(xchacha20Poly1305);
 * const key = randomBytes(32);
 * const plaintext = cipher.open(key, cipher.seal(key, new TextEncoder().encode('hello')));
 * ```
 * @throws `INVALID_ARGUMENT` for a cipher whose nonces have under 12 bytes.
 */
export function withRandomNonce(cipher: Aead): RandomNonceCipher;
/** Wraps `secretbox`, so that it picks a random nonce for each message and stores it in front. It takes no `aad`. */
export function withRandomNonce(cipher: Aead | Secretbox): RandomNonceSecretbox;
export function withRandomNonce(given: unknown, options?: unknown): RandomNonceCipher {
  refuseOptions(options);
  if (specOf(given) === undefined && !isSecretbox(given)) {
    throw invalid('cipher', 'an AEAD such as xchacha20Poly1305, or secretbox', describe(given));
  }
  const cipher = given as Aead;
  const [{ nonceLength }, tagLength] = [cipher, specOf(given)?.tagLength ?? TAG_BYTES];
  if (nonceLength < MIN_NONCE_BYTES) {
    throw invalid('cipher', `one with nonces of at least ${MIN_NONCE_BYTES} bytes`, `one with ${nonceLength}`);
  }
  const known = isSecretbox(given) ? [] : ['aad'];
  const aadIn = (options: unknown): AadOptions['aad'] => asOptions(options, known).aad as AadOptions['aad'];

  return Object.freeze({
    seal(key: KeyBytes, plaintext: unknown, options?: unknown) {
      const aad = aadIn(options);
      const input = asBytes('plaintext', plaintext);
      // Shared memory may grow, so the length is read once.
      const { length } = input;
      const [nonce, sealed] = [randomBytes(nonceLength), allocate(nonceLength + length + tagLength)];
      sealed.set(nonce);
      cipher.seal(key, nonce, input.subarray(0, length), { aad, out: sealed.subarray(nonceLength) });
      return sealed;
    },
    open(key: KeyBytes, sealed: unknown, options?: unknown) {
      const aad = aadIn(options);
      const input = asBytes('sealed', sealed);
      if (input.length < nonceLength + tagLength) {
        asSized('key', key, cipher.keyLengths);
        throw new SnowmeltError('AUTH_FAILED', `sealed has ${input.length} bytes, too few for a nonce and a tag.`);
      }
      return cipher.open(key, input.subarray(0, nonceLength), input.subarray(nonceLength), { aad });
    },
  });
}
