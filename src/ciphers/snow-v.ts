/**
 * The SNOW-V stream cipher and the SNOW-V-GCM AEAD. For the variant that 3GPP standardised, see `snowmelt/5g`.
 *
 * @module
 */

import { ONE_PASS } from '../engine/operations/aead.js';
import * as algorithms from '../generated/snow_v.js';
import { defineAead } from './aead.js';
import { defineStreamCipher } from './stream-cipher.js';
import type { Aead, StreamCipher } from './types.js';

/**
 * SNOW-V: a stream cipher with a 32-byte key and a 16-byte nonce. It cannot seek. It has had far less study than AES or
 * ChaCha, and its output differs from that of SNOW 5G.
 *
 * **It does not authenticate**: anyone can change the plaintext without being noticed. Never use a nonce twice with one
 * key.
 *
 * One key and nonce give 2^53 bytes of keystream. The design allows 2^64 bits, but a JavaScript number cannot count
 * that far exactly. The design also allows at most 2^64 nonces for a key, which snowmelt does not count.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { snowV } from 'snowmelt/snow-v';
 *
 * const key = randomBytes(32);
 * const nonce = randomBytes(16);
 * const ciphertext = snowV.xor(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = snowV.xor(key, nonce, ciphertext);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` if the data goes past the end of the keystream.
 */
export const snowV: StreamCipher = /* @__PURE__ */ defineStreamCipher({
  name: 'snowV',
  algorithm: algorithms.snowV,
  keyLengths: [32],
  nonceLength: 16,
  log2Bytes: 53,
});

/**
 * SNOW-V-GCM: an AEAD made of SNOW-V and GHASH, with a 32-byte key, a 16-byte nonce and a 16-byte tag. It works with
 * `SealStream`. It has had far less study than AES-GCM or ChaCha20-Poly1305.
 *
 * **Never use a nonce twice with one key**: that reveals plaintext and allows forgery.
 *
 * A message has at most 2^36 - 32 bytes (about 64 GiB). This is AES-GCM's limit, because in both ciphers a forgery
 * becomes more likely as messages get longer.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { snowVGcm } from 'snowmelt/snow-v';
 *
 * const key = randomBytes(32);
 * const nonce = randomBytes(16);
 * const sealed = snowVGcm.seal(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = snowVGcm.open(key, nonce, sealed);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `AUTH_FAILED` from `open` if the data is damaged, or the key, nonce or aad differs.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` for a message that is too long.
 */
export const snowVGcm: Aead = /* @__PURE__ */ defineAead({
  name: 'snowVGcm',
  algorithm: algorithms.snowVGcm,
  mode: ONE_PASS,
  tagLength: 16,
  packets: algorithms.snowVGcmPackets,
  keyLengths: [32],
  nonceLength: 16,
  maxPlaintextBytes: 2 ** 36 - 32,
  chunkedLabels: { 32: 'X_SNOW_V_GCM' },
});
