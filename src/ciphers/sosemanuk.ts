/**
 * SOSEMANUK, an unauthenticated stream cipher from the eSTREAM portfolio.
 *
 * @module
 */

import { sosemanuk as algorithm } from '../generated/sosemanuk.js';
import { defineStreamCipher } from './stream-cipher.js';
import type { StreamCipher } from './types.js';

/**
 * SOSEMANUK: a stream cipher from the eSTREAM portfolio, with a key of 16 to 32 bytes and a 16-byte nonce. Its
 * designers claim 128-bit security at every key length. It cannot seek, and one key and nonce give 2^53 bytes of
 * keystream. Setting up a key and nonce costs about as much as 4 KiB of keystream, so it suits long messages.
 *
 * **It does not authenticate**: anyone can change the plaintext without being noticed. Never use a nonce twice with one
 * key.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { sosemanuk } from 'snowmelt/sosemanuk';
 *
 * const key = randomBytes(16);
 * const nonce = randomBytes(16);
 * const ciphertext = sosemanuk.xor(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = sosemanuk.xor(key, nonce, ciphertext);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` if the data goes past the end of the keystream.
 */
export const sosemanuk: StreamCipher = /* @__PURE__ */ defineStreamCipher({
  name: 'sosemanuk',
  algorithm,
  keyLengths: [16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32],
  nonceLength: 16,
  log2Bytes: 53,
});
