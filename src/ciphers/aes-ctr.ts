import * as algorithms from '../generated/aes.js';
import { defineSeekableCipher } from './stream-cipher.js';
import type { SeekableStreamCipher } from './types.js';

/**
 * AES-CTR: a seekable stream cipher with a key of 16, 24 or 32 bytes and a 16-byte nonce. One key and nonce give 2^70
 * bytes of keystream. The nonce is the first counter block. It counts up as one 128-bit big-endian number, as in
 * OpenSSL, or in WebCrypto with `length: 128`.
 *
 * **It does not authenticate**: anyone can change the plaintext without being noticed. **The counters of two messages
 * must never overlap** under one key, so the nonces 1, 2, 3 are not safe. If you number your messages, put the number
 * in the first 8 bytes of the nonce.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { aesCtr } from 'snowmelt/aes';
 *
 * const key = randomBytes(32);
 * const nonce = randomBytes(16);
 * const ciphertext = aesCtr.xor(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = aesCtr.xor(key, nonce, ciphertext);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` if the data goes past the end of the keystream.
 */
export const aesCtr: SeekableStreamCipher = /* @__PURE__ */ defineSeekableCipher({
  name: 'aesCtr',
  algorithm: algorithms.aesCtr,
  keyLengths: [16, 24, 32],
  nonceLength: 16,
  log2Bytes: 70,
});
