/**
 * The SHA-256 and SHA-512 hash functions. HMAC and HKDF are in `snowmelt/kdf`.
 *
 * @module
 */

import { defineSha2 } from './sha2-spec.js';
import type { Sha2 } from './sha2-type.js';
import { SHA256 } from './sha256.js';
import { SHA512 } from './sha512.js';

export type { Sha2 };

/**
 * SHA-256 (FIPS 180-4): a hash function with a 32-byte digest.
 *
 * It is too fast for passwords: use `hashPassword` or `argon2id` for those. The hash of a key followed by a message is
 * not a MAC, because anyone can extend the message: use `hmac`.
 *
 * @example
 * ```js
 * import { equalBytes } from 'snowmelt';
 * import { sha256 } from 'snowmelt/sha2';
 *
 * const data = new TextEncoder().encode('hello');
 * const digest = sha256.hash(data);
 * const inPieces = sha256.create().update(data.subarray(0, 2)).update(data.subarray(2)).digest();
 * console.log(digest.length, equalBytes(digest, inPieces)); // 32 true
 * ```
 * @throws `INVALID_ARGUMENT` if the data is not bytes.
 */
export const sha256: Sha2 = /* @__PURE__ */ defineSha2(SHA256);

/**
 * SHA-512 (FIPS 180-4): a hash function with a 64-byte digest.
 *
 * It is too fast for passwords: use `hashPassword` or `argon2id` for those. The hash of a key followed by a message is
 * not a MAC, because anyone can extend the message: use `hmac`.
 *
 * @example
 * ```js
 * import { equalBytes } from 'snowmelt';
 * import { sha512 } from 'snowmelt/sha2';
 *
 * const data = new TextEncoder().encode('hello');
 * const digest = sha512.hash(data);
 * const inPieces = sha512.create().update(data.subarray(0, 2)).update(data.subarray(2)).digest();
 * console.log(digest.length, equalBytes(digest, inPieces)); // 64 true
 * ```
 * @throws `INVALID_ARGUMENT` if the data is not bytes.
 */
export const sha512: Sha2 = /* @__PURE__ */ defineSha2(SHA512);
