/**
 * The ChaCha20-Poly1305 and XChaCha20-Poly1305 AEADs, the unauthenticated ChaCha stream ciphers, and Poly1305.
 *
 * @module
 */

import { ONE_PASS } from '../engine/operations/aead.js';
import { chacha } from '../generated/chacha.js';
import { chachaPoly1305, chachaPoly1305Packets } from '../generated/chacha_poly1305.js';
import { defineAead } from './aead.js';
import { defineSeekableCipher } from './stream-cipher.js';
import type { Aead, SeekableStreamCipher } from './types.js';

export { type Poly1305, poly1305 } from './poly1305.js';

function withNonce(name: string, rounds: number, nonceLength: 8 | 12 | 24): SeekableStreamCipher {
  return defineSeekableCipher({
    name,
    algorithm: chacha,
    variant: rounds,
    keyLengths: nonceLength === 8 ? [16, 32] : [32],
    nonceLength,
    log2Bytes: nonceLength === 12 ? 38 : 70,
  });
}

/**
 * ChaCha20 (RFC 8439): a seekable stream cipher with a 32-byte key, a 12-byte nonce and a 32-bit block counter.
 *
 * **It does not authenticate**: anyone can change the plaintext without being noticed. Never use a nonce twice with one
 * key. With random nonces, use a key for at most 2^32 messages.
 *
 * One key and nonce give 256 GiB of keystream. The keystream starts at block 0. For RFC 8439's examples, which start at
 * block 1, pass `position: 64`.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { chacha20 } from 'snowmelt/chacha';
 *
 * const key = randomBytes(32);
 * const nonce = randomBytes(12);
 * const ciphertext = chacha20.xor(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = chacha20.xor(key, nonce, ciphertext);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` if the data goes past the end of the keystream.
 */
export const chacha20: SeekableStreamCipher = /* @__PURE__ */ withNonce('chacha20', 20, 12);

/**
 * ChaCha12, in the layout of RFC 8439: a seekable stream cipher with a 32-byte key, a 12-byte nonce and a 32-bit block
 * counter. With 12 rounds instead of 20, it is faster and has a smaller security margin, so use it only for
 * compatibility.
 *
 * **It does not authenticate**: anyone can change the plaintext without being noticed. Never use a nonce twice with one
 * key. With random nonces, use a key for at most 2^32 messages.
 *
 * One key and nonce give 256 GiB of keystream.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { chacha12 } from 'snowmelt/chacha';
 *
 * const key = randomBytes(32);
 * const nonce = randomBytes(12);
 * const ciphertext = chacha12.xor(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = chacha12.xor(key, nonce, ciphertext);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` if the data goes past the end of the keystream.
 */
export const chacha12: SeekableStreamCipher = /* @__PURE__ */ withNonce('chacha12', 12, 12);

/**
 * ChaCha8, in the layout of RFC 8439: a seekable stream cipher with a 32-byte key, a 12-byte nonce and a 32-bit block
 * counter. With 8 rounds instead of 20, it is faster and has a smaller security margin, so use it only for
 * compatibility.
 *
 * **It does not authenticate**: anyone can change the plaintext without being noticed. Never use a nonce twice with one
 * key. With random nonces, use a key for at most 2^32 messages.
 *
 * One key and nonce give 256 GiB of keystream.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { chacha8 } from 'snowmelt/chacha';
 *
 * const key = randomBytes(32);
 * const nonce = randomBytes(12);
 * const ciphertext = chacha8.xor(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = chacha8.xor(key, nonce, ciphertext);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` if the data goes past the end of the keystream.
 */
export const chacha8: SeekableStreamCipher = /* @__PURE__ */ withNonce('chacha8', 8, 12);

/**
 * ChaCha20 in Bernstein's original layout: a seekable stream cipher with a key of 16 or 32 bytes, an 8-byte nonce and a
 * 64-bit block counter. One key and nonce give 2^70 bytes of keystream.
 *
 * **It does not authenticate**: anyone can change the plaintext without being noticed. Never use a nonce twice with one
 * key. The nonce is too short to pick at random, so take it from a counter.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { chacha20Original } from 'snowmelt/chacha';
 *
 * const key = randomBytes(32);
 * // An 8-byte nonce is too short to pick at random, so number the messages under each key.
 * const messageNumber = 1n;
 * const nonce = new Uint8Array(8);
 * new DataView(nonce.buffer).setBigUint64(0, messageNumber);
 * const ciphertext = chacha20Original.xor(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = chacha20Original.xor(key, nonce, ciphertext);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` if the data goes past the end of the keystream.
 */
export const chacha20Original: SeekableStreamCipher = /* @__PURE__ */ withNonce('chacha20Original', 20, 8);

/**
 * ChaCha12 in Bernstein's original layout: a seekable stream cipher with a key of 16 or 32 bytes, an 8-byte nonce and a
 * 64-bit block counter. One key and nonce give 2^70 bytes of keystream. With 12 rounds instead of 20, it is faster and
 * has a smaller security margin, so use it only for compatibility.
 *
 * **It does not authenticate**: anyone can change the plaintext without being noticed. Never use a nonce twice with one
 * key. The nonce is too short to pick at random, so take it from a counter.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { chacha12Original } from 'snowmelt/chacha';
 *
 * const key = randomBytes(32);
 * // An 8-byte nonce is too short to pick at random, so number the messages under each key.
 * const messageNumber = 1n;
 * const nonce = new Uint8Array(8);
 * new DataView(nonce.buffer).setBigUint64(0, messageNumber);
 * const ciphertext = chacha12Original.xor(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = chacha12Original.xor(key, nonce, ciphertext);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` if the data goes past the end of the keystream.
 */
export const chacha12Original: SeekableStreamCipher = /* @__PURE__ */ withNonce('chacha12Original', 12, 8);

/**
 * ChaCha8 in Bernstein's original layout: a seekable stream cipher with a key of 16 or 32 bytes, an 8-byte nonce and a
 * 64-bit block counter. One key and nonce give 2^70 bytes of keystream. With 8 rounds instead of 20, it is faster and
 * has a smaller security margin, so use it only for compatibility.
 *
 * **It does not authenticate**: anyone can change the plaintext without being noticed. Never use a nonce twice with one
 * key. The nonce is too short to pick at random, so take it from a counter.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { chacha8Original } from 'snowmelt/chacha';
 *
 * const key = randomBytes(32);
 * // An 8-byte nonce is too short to pick at random, so number the messages under each key.
 * const messageNumber = 1n;
 * const nonce = new Uint8Array(8);
 * new DataView(nonce.buffer).setBigUint64(0, messageNumber);
 * const ciphertext = chacha8Original.xor(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = chacha8Original.xor(key, nonce, ciphertext);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` if the data goes past the end of the keystream.
 */
export const chacha8Original: SeekableStreamCipher = /* @__PURE__ */ withNonce('chacha8Original', 8, 8);

/**
 * XChaCha20: a seekable stream cipher with a 32-byte key and a 24-byte nonce, which is long enough to pick at random.
 * Its block counter has 64 bits, as in libsodium, so one key and nonce give 2^70 bytes of keystream.
 *
 * **It does not authenticate**: anyone can change the plaintext without being noticed. Never use a nonce twice with one
 * key.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { xchacha20 } from 'snowmelt/chacha';
 *
 * const key = randomBytes(32);
 * const nonce = randomBytes(24);
 * const ciphertext = xchacha20.xor(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = xchacha20.xor(key, nonce, ciphertext);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` if the data goes past the end of the keystream.
 */
export const xchacha20: SeekableStreamCipher = /* @__PURE__ */ withNonce('xchacha20', 20, 24);

function withPoly1305(name: string, nonceLength: 12 | 24, chunkedLabels: Record<number, string>): Aead {
  return defineAead({
    name,
    algorithm: chachaPoly1305,
    mode: ONE_PASS,
    tagLength: 16,
    packets: chachaPoly1305Packets,
    keyLengths: [32],
    nonceLength,
    maxPlaintextBytes: 2 ** 38 - 64,
    chunkedLabels,
  });
}

/**
 * ChaCha20-Poly1305 (RFC 8439): an AEAD that is fast on any CPU and in WebAssembly. It has a 32-byte key, a 12-byte
 * nonce and a 16-byte tag. A message has at most 2^38 - 64 bytes (about 256 GiB). It works with `SealStream`.
 *
 * **Never use a nonce twice with one key**: that reveals plaintext and allows forgery. With random nonces, use a key
 * for at most 2^32 messages, or use `xchacha20Poly1305`.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { chacha20Poly1305 } from 'snowmelt/chacha';
 *
 * const key = randomBytes(32);
 * const nonce = randomBytes(12);
 * const sealed = chacha20Poly1305.seal(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = chacha20Poly1305.open(key, nonce, sealed);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `AUTH_FAILED` from `open` if the data is damaged, or the key, nonce or aad differs.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` for a message that is too long.
 */
export const chacha20Poly1305: Aead = /* @__PURE__ */ withPoly1305('chacha20Poly1305', 12, {
  32: 'AEAD_CHACHA20_POLY1305',
});

/**
 * XChaCha20-Poly1305 (draft-irtf-cfrg-xchacha): an AEAD whose 24-byte nonce is long enough to pick at random, for any
 * number of messages. It has a 32-byte key and a 16-byte tag. A message has at most 2^38 - 64 bytes (about 256 GiB).
 * `SealStream` does not accept it: use `chacha20Poly1305` there.
 *
 * **Never use a nonce twice with one key**: that reveals plaintext and allows forgery. `withRandomNonce` picks and
 * stores the nonce for you.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { xchacha20Poly1305 } from 'snowmelt/chacha';
 *
 * const key = randomBytes(32);
 * const nonce = randomBytes(24);
 * const sealed = xchacha20Poly1305.seal(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = xchacha20Poly1305.open(key, nonce, sealed);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `AUTH_FAILED` from `open` if the data is damaged, or the key, nonce or aad differs.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` for a message that is too long.
 */
export const xchacha20Poly1305: Aead = /* @__PURE__ */ withPoly1305('xchacha20Poly1305', 24, {});
