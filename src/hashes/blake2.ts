/**
 * The BLAKE2b hash function, which is also a MAC when it is given a key.
 *
 * @module
 */

import { currentBackend } from '../engine/backends.js';
import { digestOf, type Hash, RunningHash } from '../engine/operations/digest.js';
import { asBytes, asSized, type Bytes, type KeyBytes } from '../input/bytes.js';
import { asKeyBytes } from '../input/key-bytes.js';
import { asWholeNumber } from '../input/numbers.js';
import { asOptions } from '../input/options.js';
import { blake2bHash, MAX_BLAKE2B_BYTES } from './blake2b.js';
import { type HashState, hashState } from './state.js';

/** The options of `blake2b.hash` and `blake2b.create`. */
export interface Blake2bOptions {
  /**
   * A secret key of 1 to 64 bytes, which makes the hash a MAC. Compare MACs with `equalBytes`. Leave it out for a plain
   * hash.
   */
  key?: KeyBytes | undefined;
  /** A salt of exactly 16 bytes. Each salt gives unrelated digests. The default is all zeros. */
  salt?: KeyBytes | undefined;
  /**
   * Exactly 16 bytes that name a purpose, so that the same data hashes differently for each purpose. The default is all
   * zeros.
   */
  personalization?: KeyBytes | undefined;
}

/** The type of `blake2b`: the BLAKE2b hash function (RFC 7693), with a digest of 1 to 64 bytes. */
export interface Blake2b {
  /**
   * Returns the digest of `data`, or its MAC if `options.key` is set.
   *
   * @param length - The digest's length: from 1 to 64 bytes. A short digest is not the start of a long one. Use 32 or
   * more where collisions matter.
   * @throws `INVALID_ARGUMENT` for a `length` out of range, a key, salt or personalization of the wrong length, or an
   * argument of the wrong type.
   */
  hash(data: Bytes, length: number, options?: Blake2bOptions): Uint8Array<ArrayBuffer>;
  /**
   * Starts a hash of a message that comes in pieces. Call `update` for each piece, and then `digest`.
   *
   * @param length - The digest's length: from 1 to 64 bytes. A short digest is not the start of a long one. Use 32 or
   * more where collisions matter.
   * @throws `INVALID_ARGUMENT` for a `length` out of range, a key, salt or personalization of the wrong length, or an
   * argument of the wrong type.
   */
  create(length: number, options?: Blake2bOptions): HashState;
}

const OPTIONS = ['key', 'salt', 'personalization'];

const asParameter = (name: string, value: unknown): Uint8Array | undefined =>
  value === undefined ? undefined : asSized(name, value, [16]);

function asHash(length: unknown, options: unknown): Hash {
  const { key, salt, personalization } = asOptions(options, OPTIONS);
  return blake2bHash(asWholeNumber('length', length, 1, MAX_BLAKE2B_BYTES), {
    key: key === undefined ? undefined : asKeyBytes('key', key, 1, MAX_BLAKE2B_BYTES),
    salt: asParameter('salt', salt),
    personalization: asParameter('personalization', personalization),
  });
}

/**
 * BLAKE2b (RFC 7693): a hash function with a digest of 1 to 64 bytes. Each length gives an unrelated digest. With a
 * `key` of 1 to 64 bytes, it is a MAC. It is too fast for passwords: use `hashPassword` or `argon2id` for those.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { blake2b } from 'snowmelt/blake2';
 *
 * const data = new TextEncoder().encode('hello');
 * const digest = blake2b.hash(data, 64);
 * const mac = blake2b.hash(data, 32, { key: randomBytes(32) });
 * console.log(digest.length, mac.length); // 64 32
 * ```
 * @throws `INVALID_ARGUMENT` for a `length` out of range, a key, salt or personalization of the wrong length, or an
 * argument of the wrong type.
 */
export const blake2b: Blake2b = /* @__PURE__ */ Object.freeze({
  hash(data: unknown, length: unknown, options?: unknown) {
    const hash = asHash(length, options);
    return digestOf(currentBackend(), hash, [asBytes('data', data)]);
  },
  create(length: unknown, options?: unknown) {
    const hash = asHash(length, options);
    return hashState(new RunningHash(currentBackend(), hash), hash.digestBytes);
  },
});
