/**
 * The AEGIS-128L and AEGIS-256 AEADs, which are very fast in Node on a CPU with AES instructions.
 *
 * @module
 */

import { ONE_PASS_WITH_REWIND } from '../engine/operations/aead.js';
import * as algorithms from '../generated/aegis.js';
import { defineAead } from './aead.js';
import type { Aead } from './types.js';

/** The nonce is as long as the key. native/core/aegis.c reads that length as its `variant`, to pick the cipher. */
function defineAegis(name: string, keyLength: 16 | 32, tagLength: 16 | 32, chunkedLabel?: string): Aead {
  return defineAead({
    name,
    algorithm: algorithms.aegis,
    packets: algorithms.aegisPackets,
    variant: keyLength,
    mode: ONE_PASS_WITH_REWIND,
    tagLength,
    keyLengths: [keyLength],
    nonceLength: keyLength,
    // The standard allows 2^61 bytes, but a JavaScript number could not count those exactly.
    maxPlaintextBytes: 2 ** 52,
    chunkedLabels: chunkedLabel ? { [keyLength]: chunkedLabel } : {},
  });
}

/**
 * AEGIS-128L (RFC 10032): an AEAD that is very fast in Node on a CPU with AES instructions. Without AES instructions,
 * and so in WebAssembly, it is slower than `chacha20Poly1305`. Its key, nonce and tag have 16 bytes each. It works with
 * `SealStream`. A message has at most 2^52 bytes.
 *
 * **Never use a nonce twice with one key**, even with another aad or tag length: that can reveal the cipher's state.
 * With random nonces, use a key for at most 2^48 messages.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { aegis128L } from 'snowmelt/aegis';
 *
 * const key = randomBytes(16);
 * const nonce = randomBytes(16);
 * const sealed = aegis128L.seal(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = aegis128L.open(key, nonce, sealed);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `AUTH_FAILED` from `open` if the data is damaged, or the key, nonce or aad differs.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 */
export const aegis128L: Aead = /* @__PURE__ */ defineAegis('aegis128L', 16, 16, 'AEAD_AEGIS128L');

/**
 * AEGIS-256 (RFC 10032): an AEAD that is very fast in Node on a CPU with AES instructions. Without AES instructions,
 * and so in WebAssembly, it is slower than `chacha20Poly1305`. It has a 32-byte key, a 32-byte nonce and a 16-byte tag.
 * It works with `SealStream`. A message has at most 2^52 bytes.
 *
 * **Never use a nonce twice with one key**, even with another aad or tag length: that can reveal the cipher's state.
 * The nonce is long enough to pick at random for any number of messages.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { aegis256 } from 'snowmelt/aegis';
 *
 * const key = randomBytes(32);
 * const nonce = randomBytes(32);
 * const sealed = aegis256.seal(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = aegis256.open(key, nonce, sealed);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `AUTH_FAILED` from `open` if the data is damaged, or the key, nonce or aad differs.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 */
export const aegis256: Aead = /* @__PURE__ */ defineAegis('aegis256', 32, 16, 'AEAD_AEGIS256');

/**
 * AEGIS-128L (RFC 10032) with a 32-byte tag: the AEAD that libsodium calls `crypto_aead_aegis128l`. Its key and nonce
 * have 16 bytes each. `SealStream` does not accept it. A message has at most 2^52 bytes.
 *
 * **Never use a nonce twice with one key**, even with another aad or tag length: that can reveal the cipher's state.
 * With random nonces, use a key for at most 2^48 messages.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { aegis128LLongTag } from 'snowmelt/aegis';
 *
 * const key = randomBytes(16);
 * const nonce = randomBytes(16);
 * const sealed = aegis128LLongTag.seal(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = aegis128LLongTag.open(key, nonce, sealed);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `AUTH_FAILED` from `open` if the data is damaged, or the key, nonce or aad differs.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 */
export const aegis128LLongTag: Aead = /* @__PURE__ */ defineAegis('aegis128LLongTag', 16, 32);

/**
 * AEGIS-256 (RFC 10032) with a 32-byte tag: the AEAD that libsodium calls `crypto_aead_aegis256`. Its key and nonce
 * have 32 bytes each. `SealStream` does not accept it. A message has at most 2^52 bytes.
 *
 * **Never use a nonce twice with one key**, even with another aad or tag length: that can reveal the cipher's state.
 * The nonce is long enough to pick at random for any number of messages.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { aegis256LongTag } from 'snowmelt/aegis';
 *
 * const key = randomBytes(32);
 * const nonce = randomBytes(32);
 * const sealed = aegis256LongTag.seal(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = aegis256LongTag.open(key, nonce, sealed);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `AUTH_FAILED` from `open` if the data is damaged, or the key, nonce or aad differs.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 */
export const aegis256LongTag: Aead = /* @__PURE__ */ defineAegis('aegis256LongTag', 32, 32);
