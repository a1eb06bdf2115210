/**
 * NaCl's `secretbox`, and the unauthenticated Salsa20 and XSalsa20 stream ciphers, for data from NaCl or libsodium.
 *
 * @module
 */

import { salsa } from '../generated/salsa.js';
import { defineSeekableCipher } from './stream-cipher.js';
import type { SeekableStreamCipher } from './types.js';

export { secretbox } from './secretbox.js';
export type { Secretbox } from './secretbox-type.js';

function withNonce(name: string, rounds: number, nonceLength: 8 | 24): SeekableStreamCipher {
  const keyLengths = nonceLength === 8 ? [16, 32] : [32];
  return defineSeekableCipher({ name, algorithm: salsa, variant: rounds, keyLengths, nonceLength, log2Bytes: 70 });
}

/**
 * Salsa20: a seekable stream cipher with a key of 16 or 32 bytes, an 8-byte nonce and a 64-bit block counter. One key
 * and nonce give 2^70 bytes of keystream.
 *
 * **It does not authenticate**: anyone can change the plaintext without being noticed. Never use a nonce twice with one
 * key. The nonce is too short to pick at random, so take it from a counter.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { salsa20 } from 'snowmelt/salsa';
 *
 * const key = randomBytes(32);
 * // An 8-byte nonce is too short to pick at random, so number the messages under each key.
 * const messageNumber = 1n;
 * const nonce = new Uint8Array(8);
 * new DataView(nonce.buffer).setBigUint64(0, messageNumber);
 * const ciphertext = salsa20.xor(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = salsa20.xor(key, nonce, ciphertext);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` if the data goes past the end of the keystream.
 */
export const salsa20: SeekableStreamCipher = /* @__PURE__ */ withNonce('salsa20', 20, 8);

/**
 * Salsa20/12: a seekable stream cipher with a key of 16 or 32 bytes, an 8-byte nonce and a 64-bit block counter. One
 * key and nonce give 2^70 bytes of keystream. It has 12 rounds instead of 20, so it is faster and has a smaller
 * security margin.
 *
 * **It does not authenticate**: anyone can change the plaintext without being noticed. Never use a nonce twice with one
 * key. The nonce is too short to pick at random, so take it from a counter.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { salsa12 } from 'snowmelt/salsa';
 *
 * const key = randomBytes(32);
 * // An 8-byte nonce is too short to pick at random, so number the messages under each key.
 * const messageNumber = 1n;
 * const nonce = new Uint8Array(8);
 * new DataView(nonce.buffer).setBigUint64(0, messageNumber);
 * const ciphertext = salsa12.xor(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = salsa12.xor(key, nonce, ciphertext);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` if the data goes past the end of the keystream.
 */
export const salsa12: SeekableStreamCipher = /* @__PURE__ */ withNonce('salsa12', 12, 8);

/**
 * Salsa20/8: a seekable stream cipher with a key of 16 or 32 bytes, an 8-byte nonce and a 64-bit block counter. One key
 * and nonce give 2^70 bytes of keystream. It has 8 rounds instead of 20, and is broken in theory, so use it only for
 * compatibility.
 *
 * **It does not authenticate**: anyone can change the plaintext without being noticed. Never use a nonce twice with one
 * key. The nonce is too short to pick at random, so take it from a counter.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { salsa8 } from 'snowmelt/salsa';
 *
 * const key = randomBytes(32);
 * // An 8-byte nonce is too short to pick at random, so number the messages under each key.
 * const messageNumber = 1n;
 * const nonce = new Uint8Array(8);
 * new DataView(nonce.buffer).setBigUint64(0, messageNumber);
 * const ciphertext = salsa8.xor(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = salsa8.xor(key, nonce, ciphertext);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` if the data goes past the end of the keystream.
 */
export const salsa8: SeekableStreamCipher = /* @__PURE__ */ withNonce('salsa8', 8, 8);

/**
 * XSalsa20: a seekable stream cipher with a 32-byte key and a 24-byte nonce, which is long enough to pick at random.
 * One key and nonce give 2^70 bytes of keystream.
 *
 * **It does not authenticate**: anyone can change the plaintext without being noticed. Never use a nonce twice with one
 * key. `secretbox` is XSalsa20 with authentication.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { xsalsa20 } from 'snowmelt/salsa';
 *
 * const key = randomBytes(32);
 * const nonce = randomBytes(24);
 * const ciphertext = xsalsa20.xor(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = xsalsa20.xor(key, nonce, ciphertext);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` if the data goes past the end of the keystream.
 */
export const xsalsa20: SeekableStreamCipher = /* @__PURE__ */ withNonce('xsalsa20', 20, 24);
