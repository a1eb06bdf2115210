/**
 * The NEA, NIA and NCA algorithms, which protect messages between a phone and a 5G or LTE network, and SNOW 5G. They
 * are for simulators, test tools and reading captures. For your own data, choose another cipher.
 *
 * @module
 */

import * as aes from '../../generated/aes_5g.js';
import * as snow from '../../generated/snow_5g.js';
import { defineStreamCipher } from '../stream-cipher.js';
import type { StreamCipher } from '../types.js';
import { KEYS_128, KEYS_256 } from './iv.js';
import { defineNca, defineNea, defineNia } from './modes.js';
import type { Nca, Nea, Nia, Packet128 } from './types.js';

export type { BitsOptions, Nca, NcaOptions, Nea, NeaOptions, Nia, NiaOptions, Packet128, Packet256 } from './types.js';

/**
 * 128-NEA2, which LTE calls EEA2: the cipher based on AES-128 that networks use today. The key has 16 bytes.
 *
 * **It does not authenticate.** Never use the same `packet` values twice with one key: that reveals plaintext.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { nea2 } from 'snowmelt/5g';
 *
 * const key = randomBytes(16);
 * const packet = { count: 0, bearer: 1, direction: 0 };
 * const ciphertext = nea2.xor(key, packet, new TextEncoder().encode('hello'));
 * const plaintext = nea2.xor(key, packet, ciphertext);
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a `packet` field or option out of range.
 * @throws `LIMIT_EXCEEDED` for data of 2^32 bits (512 MiB) or more.
 */
export const nea2: Nea<Packet128> = /* @__PURE__ */ defineNea(aes.aes5g, KEYS_128);

/**
 * 128-NIA2, which LTE calls EIA2: the message authentication code based on AES-128 that networks use today. The key has
 * 16 bytes. The tag has 4 bytes, so one forgery in 2^32 passes by chance.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { nia2 } from 'snowmelt/5g';
 *
 * const key = randomBytes(16);
 * const packet = { count: 0, bearer: 1, direction: 0 };
 * const data = new TextEncoder().encode('hello');
 * const tag = nia2.tag(key, packet, data);
 * const isAuthentic = nia2.verify(key, packet, data, tag);
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a `packet` field or option out of range.
 * @throws `LIMIT_EXCEEDED` for data of 2^32 bits (512 MiB) or more.
 */
export const nia2: Nia<Packet128, 4> = /* @__PURE__ */ defineNia(aes.aes5gCmac, KEYS_128);

/**
 * 256-NEA4: 3GPP's cipher based on SNOW 5G. The key has 32 bytes.
 *
 * **It does not authenticate.** Never use the same `packet` values twice with one key: that reveals plaintext.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { nea4 } from 'snowmelt/5g';
 *
 * const key = randomBytes(32);
 * const packet = { count: 0, bearer: 1, direction: 0 };
 * const ciphertext = nea4.xor(key, packet, new TextEncoder().encode('hello'));
 * const plaintext = nea4.xor(key, packet, ciphertext);
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a `packet` field or option out of range.
 * @throws `LIMIT_EXCEEDED` for data of 2^32 bits (512 MiB) or more.
 */
export const nea4: Nea = /* @__PURE__ */ defineNea(snow.snow5g, KEYS_256);

/**
 * 256-NIA4: 3GPP's message authentication code based on SNOW 5G. The key has 32 bytes. The tag has 16 bytes by default,
 * and `tagLength` can set 4 to 16.
 *
 * **Never tag two messages with the same key and `packet` values**: that lets others forge tags.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { nia4 } from 'snowmelt/5g';
 *
 * const key = randomBytes(32);
 * const packet = { count: 0, bearer: 1, direction: 0 };
 * const data = new TextEncoder().encode('hello');
 * const tag = nia4.tag(key, packet, data);
 * const isAuthentic = nia4.verify(key, packet, data, tag);
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a `packet` field or option out of range.
 * @throws `LIMIT_EXCEEDED` for data of 2^32 bits (512 MiB) or more.
 */
export const nia4: Nia = /* @__PURE__ */ defineNia(snow.snow5gAead, KEYS_256);

/**
 * 256-NCA4: 3GPP's authenticated encryption based on SNOW 5G. The key has 32 bytes. The tag has 16 bytes by default,
 * and `tagLength` can set 4 to 16.
 *
 * **Never use the same `packet` values twice with one key**: that reveals plaintext and allows forgery.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { nca4 } from 'snowmelt/5g';
 *
 * const key = randomBytes(32);
 * const packet = { count: 0, bearer: 1, direction: 0 };
 * const sealed = nca4.seal(key, packet, new TextEncoder().encode('hello'));
 * const plaintext = nca4.open(key, packet, sealed);
 * ```
 * @throws `AUTH_FAILED` from `open` if the data is damaged, or the key, packet, aad or a length option differs.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a `packet` field or option out of range.
 * @throws `LIMIT_EXCEEDED` for data of 2^32 bits (512 MiB) or more.
 */
export const nca4: Nca = /* @__PURE__ */ defineNca(snow.snow5gAead);

/**
 * 256-NEA5: 3GPP's cipher based on AES-256. The key has 32 bytes.
 *
 * **It does not authenticate.** Never use the same `packet` values twice with one key: that reveals plaintext.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { nea5 } from 'snowmelt/5g';
 *
 * const key = randomBytes(32);
 * const packet = { count: 0, bearer: 1, direction: 0 };
 * const ciphertext = nea5.xor(key, packet, new TextEncoder().encode('hello'));
 * const plaintext = nea5.xor(key, packet, ciphertext);
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a `packet` field or option out of range.
 * @throws `LIMIT_EXCEEDED` for data of 2^32 bits (512 MiB) or more.
 */
export const nea5: Nea = /* @__PURE__ */ defineNea(aes.aes5g, KEYS_256);

/**
 * 256-NIA5: 3GPP's message authentication code based on AES-256. The key has 32 bytes. The tag has 16 bytes by default,
 * and `tagLength` can set 4 to 16.
 *
 * **Never tag two messages with the same key and `packet` values**: that lets others forge tags.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { nia5 } from 'snowmelt/5g';
 *
 * const key = randomBytes(32);
 * const packet = { count: 0, bearer: 1, direction: 0 };
 * const data = new TextEncoder().encode('hello');
 * const tag = nia5.tag(key, packet, data);
 * const isAuthentic = nia5.verify(key, packet, data, tag);
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a `packet` field or option out of range.
 * @throws `LIMIT_EXCEEDED` for data of 2^32 bits (512 MiB) or more.
 */
export const nia5: Nia = /* @__PURE__ */ defineNia(aes.aes5gAead, KEYS_256);

/**
 * 256-NCA5: 3GPP's authenticated encryption based on AES-256. The key has 32 bytes. The tag has 16 bytes by default,
 * and `tagLength` can set 4 to 16.
 *
 * **Never use the same `packet` values twice with one key**: that reveals plaintext and allows forgery.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { nca5 } from 'snowmelt/5g';
 *
 * const key = randomBytes(32);
 * const packet = { count: 0, bearer: 1, direction: 0 };
 * const sealed = nca5.seal(key, packet, new TextEncoder().encode('hello'));
 * const plaintext = nca5.open(key, packet, sealed);
 * ```
 * @throws `AUTH_FAILED` from `open` if the data is damaged, or the key, packet, aad or a length option differs.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length, or a `packet` field or option out of range.
 * @throws `LIMIT_EXCEEDED` for data of 2^32 bits (512 MiB) or more.
 */
export const nca5: Nca = /* @__PURE__ */ defineNca(aes.aes5gAead);

/**
 * SNOW 5G: the stream cipher inside NEA4, NIA4 and NCA4. The key has 32 bytes. The nonce is the 16-byte IV, which you
 * lay out yourself. It cannot seek, and one key and IV give 2^53 bytes of keystream.
 *
 * **It does not authenticate**: anyone can change the plaintext without being noticed. Never use a nonce twice with one
 * key.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { snow5g } from 'snowmelt/5g';
 *
 * const keystream = snow5g.xor(randomBytes(32), randomBytes(16), new Uint8Array(64));
 * ```
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` if the data goes past the end of the keystream.
 */
export const snow5g: StreamCipher = /* @__PURE__ */ defineStreamCipher({
  name: 'snow5g',
  algorithm: snow.snow5g,
  keyLengths: [32],
  nonceLength: 16,
  log2Bytes: 53,
});
