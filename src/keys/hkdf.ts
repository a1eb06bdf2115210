// HMAC, and HKDF, which makes keys from other keys with it.
import { currentBackend } from '../engine/backends.js';
import type { Hash } from '../engine/operations/digest.js';
import * as rfc from '../hashes/hmac.js';
import type { Sha2 } from '../hashes/sha2.js';
import { asSha2 } from '../hashes/sha2-spec.js';
import { asBytes, type Bytes, type KeyBytes, NO_BYTES } from '../input/bytes.js';
import { asKeyBytes, asTextOrBytes } from '../input/key-bytes.js';
import { asWholeNumber } from '../input/numbers.js';
import { asOptions, refuseOptions } from '../input/options.js';
import { type Secrets, withSecrets } from '../secrets.js';

/** The options of `hkdf.extract`. */
export interface HkdfExtractOptions {
  /** A salt, which need not be secret. A string is encoded as UTF-8. It is empty by default. */
  salt?: Bytes | string | undefined;
}

/** The options of `hkdf.expand`. */
export interface HkdfExpandOptions {
  /**
   * Names the key's purpose. Each value gives an unrelated key. A string is encoded as UTF-8. It is empty by default.
   */
  info?: Bytes | string | undefined;
}

/** The options of `hkdf`. */
export interface HkdfOptions extends HkdfExtractOptions, HkdfExpandOptions {}

/**
 * The type of `hkdf` (RFC 5869): a function that derives keys from a strong secret, with its two steps as the methods
 * `extract` and `expand`. It is too fast for passwords.
 */
export interface Hkdf {
  /**
   * Derives a key from a strong secret, with both steps of HKDF (RFC 5869).
   *
   * @param hash - `sha256` or `sha512`, from `snowmelt/sha2`.
   * @param secret - A strong secret, such as a random key or an X25519 shared secret, and never a password. It may be
   * empty only if there is a salt.
   * @param length - The length of the result, in bytes: at most 8,160 with SHA-256, and 16,320 with SHA-512. A shorter
   * result is the start of a longer one, so use `info` to get unrelated keys.
   * @throws `INVALID_ARGUMENT` for a `length` out of range, an empty secret with no salt, or an argument of the wrong
   * type.
   */
  (hash: Sha2, secret: KeyBytes, length: number, options?: HkdfOptions): Uint8Array<ArrayBuffer>;
  /**
   * HKDF-Extract, the first step of HKDF: turns a strong secret into a uniformly random key, for `hkdf.expand`.
   *
   * @param hash - `sha256` or `sha512`, from `snowmelt/sha2`.
   * @param secret - A strong secret, such as a random key or an X25519 shared secret, and never a password. It may be
   * empty only if there is a salt.
   * @returns A key as long as the hash's digest: 32 or 64 bytes.
   * @throws `INVALID_ARGUMENT` for an empty secret with no salt, or an argument of the wrong type.
   */
  extract(hash: Sha2, secret: KeyBytes, options?: HkdfExtractOptions): Uint8Array<ArrayBuffer>;
  /**
   * HKDF-Expand, the second step of HKDF: derives a key from one that is already uniformly random.
   *
   * @param hash - `sha256` or `sha512`, from `snowmelt/sha2`.
   * @param key - A uniformly random key, such as the result of `hkdf.extract`. It must not be empty.
   * @param length - The length of the result, in bytes: at most 8,160 with SHA-256, and 16,320 with SHA-512. A shorter
   * result is the start of a longer one, so use `info` to get unrelated keys.
   * @throws `INVALID_ARGUMENT` for a `length` out of range, an empty key, or an argument of the wrong type.
   */
  expand(hash: Sha2, key: KeyBytes, length: number, options?: HkdfExpandOptions): Uint8Array<ArrayBuffer>;
}

/**
 * Computes an HMAC (RFC 2104), a message authentication code. Compare MACs with `equalBytes`, because the time of an
 * ordinary comparison shows how many bytes were right.
 *
 * @example
 * ```js
 * import { equalBytes, randomBytes } from 'snowmelt';
 * import { hmac } from 'snowmelt/kdf';
 * import { sha256 } from 'snowmelt/sha2';
 *
 * const key = randomBytes(32);
 * const data = new TextEncoder().encode('hello');
 * const mac = hmac(sha256, key, data);
 * console.log(equalBytes(mac, hmac(sha256, key, data))); // true
 * ```
 * @param hash - `sha256` or `sha512`, from `snowmelt/sha2`.
 * @param key - A secret key of any length except zero. Use 32 random bytes.
 * @returns The MAC, which is as long as the hash's digest: 32 or 64 bytes.
 * @throws `INVALID_ARGUMENT` for an empty key, or an argument of the wrong type.
 */
export function hmac(hash: Sha2, key: KeyBytes, data: Bytes): Uint8Array<ArrayBuffer>;
export function hmac(hash: unknown, key: unknown, data: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  refuseOptions(options);
  return rfc.hmac(currentBackend(), asSha2(hash), asKeyBytes('key', key, 1), [asBytes('data', data)]);
}

const asLength = (hash: Hash, length: unknown): number => asWholeNumber('length', length, 0, 255 * hash.digestBytes);

const asLabel = (name: string, value: unknown, secrets: Secrets): Uint8Array =>
  value === undefined ? NO_BYTES : asTextOrBytes(name, value, secrets);

/**
 * An empty secret with no salt is refused, because anyone could compute the result. With a salt it is allowed, because
 * the Noise protocol passes its key as the salt.
 */
const asSecret = (secret: unknown, salt: Uint8Array): Uint8Array =>
  asKeyBytes('secret', secret, salt.length > 0 ? 0 : 1);

function derive(sha2: unknown, secret: unknown, length: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  const { salt, info } = asOptions(options, ['salt', 'info']);
  const hash = asSha2(sha2);
  return withSecrets((secrets) => {
    const [saltBytes, infoBytes] = [asLabel('salt', salt, secrets), asLabel('info', info, secrets)];
    return rfc.hkdf(currentBackend(), hash, asSecret(secret, saltBytes), saltBytes, infoBytes, asLength(hash, length));
  });
}

function extract(sha2: unknown, secret: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  const { salt } = asOptions(options, ['salt']);
  return withSecrets((secrets) => {
    const saltBytes = asLabel('salt', salt, secrets);
    return rfc.hmac(currentBackend(), asSha2(sha2), saltBytes, [asSecret(secret, saltBytes)]);
  });
}

function expand(sha2: unknown, key: unknown, length: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  const { info } = asOptions(options, ['info']);
  const hash = asSha2(sha2);
  return withSecrets((secrets) => {
    const infoBytes = asLabel('info', info, secrets);
    return rfc.hkdfExpand(currentBackend(), hash, asKeyBytes('key', key, 1), [infoBytes], asLength(hash, length));
  });
}

/**
 * HKDF (RFC 5869): derives as many keys as you need from one strong secret, such as a random key or an X25519 shared
 * secret. Give each key its own `info`. A key has at most 8,160 bytes with SHA-256, and 16,320 with SHA-512.
 * `hkdf.extract` and `hkdf.expand` are its two steps.
 *
 * It is too fast for passwords: use `argon2id` for those.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { hkdf } from 'snowmelt/kdf';
 * import { sha256 } from 'snowmelt/sha2';
 *
 * const masterKey = randomBytes(32);
 * const notesKey = hkdf(sha256, masterKey, 32, { info: 'notes' });
 * const photosKey = hkdf(sha256, masterKey, 32, { info: 'photos' });
 * ```
 * @throws `INVALID_ARGUMENT` for a `length` out of range, an empty secret with no salt, or an argument of the wrong
 * type.
 */
export const hkdf: Hkdf = /* @__PURE__ */ Object.freeze(/* @__PURE__ */ Object.assign(derive, { extract, expand }));
