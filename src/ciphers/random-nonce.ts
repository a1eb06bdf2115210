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
 * An AEAD that picks a random nonce for each message, and stores it in front of the ciphertext. Get one from
 * `withRandomNonce`.
 *
 * **Random nonces limit how many messages one key may encrypt**, and snowmelt does not count them. The limit is 2^32
 * for `chacha20Poly1305`, AES-GCM and AES-CCM, and 2^48 for AEGIS-128L. For `aesGcmSiv`, it depends on the length of
 * the messages. `xchacha20Poly1305` and AEGIS-256 have no limit that you can reach.
 */
export interface RandomNonceCipher {
  /**
   * Encrypts and authenticates one message under a new random nonce.
   *
   * @param key - A secret key, with one of the lengths in the wrapped cipher's `keyLengths`.
   * @returns The nonce, then the ciphertext, then the tag.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or an unknown option.
   * @throws `LIMIT_EXCEEDED` if the message is longer than the cipher allows.
   */
  seal(key: KeyBytes, plaintext: Bytes, options?: AadOptions): Uint8Array<ArrayBuffer>;
  /**
   * Checks and decrypts one message.
   *
   * @param sealed - The result of `seal`, which starts with the nonce.
   * @returns The plaintext.
   * @throws `AUTH_FAILED` if the data is damaged or too short, or the key or aad differs.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or an unknown option.
   * @throws `LIMIT_EXCEEDED` if the message is longer than the cipher allows.
   */
  open(key: KeyBytes, sealed: Bytes, options?: AadOptions): Uint8Array<ArrayBuffer>;
}

/**
 * The result of `withRandomNonce(secretbox)`: a secretbox that picks a random nonce for each message, and stores it in
 * front. It takes no `aad`, and has no limit on the number of messages that you can reach.
 */
export interface RandomNonceSecretbox {
  /**
   * Encrypts and authenticates one message under a new random nonce.
   *
   * @param key - A secret key of 32 bytes.
   * @returns The 24-byte nonce, then the 16-byte tag, then the ciphertext.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
   */
  seal(key: KeyBytes, plaintext: Bytes): Uint8Array<ArrayBuffer>;
  /**
   * Checks and decrypts one message.
   *
   * @param sealed - The result of `seal`, which starts with the nonce.
   * @returns The plaintext.
   * @throws `AUTH_FAILED` if the data is damaged or too short, or the key differs.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
   */
  open(key: KeyBytes, sealed: Bytes): Uint8Array<ArrayBuffer>;
}

/** Shorter random nonces repeat within the life of an ordinary key. */
const MIN_NONCE_BYTES = 12;

/**
 * Wraps an AEAD so that you need not handle nonces. `seal` picks a random nonce for each message and stores it in front
 * of the ciphertext, and `open` reads it from there.
 *
 * **Random nonces limit how many messages one key may encrypt**, and snowmelt does not count them. The limit is 2^32
 * for `chacha20Poly1305`, AES-GCM and AES-CCM, and 2^48 for AEGIS-128L. For `aesGcmSiv`, it depends on the length of
 * the messages. `xchacha20Poly1305` and AEGIS-256 have no limit that you can reach.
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
 * @throws `INVALID_ARGUMENT` if `cipher` is not one of snowmelt's AEADs or `secretbox`, or if its nonce has under 12
 * bytes.
 */
export function withRandomNonce(cipher: Aead): RandomNonceCipher;

/**
 * Wraps `secretbox` so that you need not handle nonces. `seal` picks a random 24-byte nonce for each message and stores
 * it in front, and `open` reads it from there. Neither takes `aad`.
 *
 * @example
 * ```js
 * import { randomBytes, withRandomNonce } from 'snowmelt';
 * import { secretbox } from 'snowmelt/salsa';
 *
 * const cipher = withRandomNonce(secretbox);
 * const key = randomBytes(32);
 * const sealed = cipher.seal(key, new TextEncoder().encode('hello'));
 * console.log(new TextDecoder().decode(cipher.open(key, sealed))); // hello
 * ```
 * @throws `INVALID_ARGUMENT` if `cipher` is not one of snowmelt's AEADs or `secretbox`, or if its nonce has under 12
 * bytes.
 */
export function withRandomNonce(cipher: Aead | Secretbox): RandomNonceSecretbox;
export function withRandomNonce(given: unknown, options?: unknown): RandomNonceCipher {
  refuseOptions(options);
  if (specOf(given) === undefined && !isSecretbox(given)) {
    throw invalid('cipher', 'an AEAD such as xchacha20Poly1305, or secretbox', describe(given));
  }
  const cipher = given as Aead;
  const [{ nonceLength }, tagLength] = [cipher, specOf(given)?.tagLength ?? TAG_BYTES];
  if (nonceLength < MIN_NONCE_BYTES) {
    throw invalid(
      'cipher',
      `an AEAD with nonces of at least ${MIN_NONCE_BYTES} bytes`,
      `one with ${nonceLength}-byte nonces`,
    );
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
