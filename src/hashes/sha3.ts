/**
 * The SHA-3 hash functions and the SHAKE extendable-output functions (FIPS 202).
 *
 * @module
 */

import { type Destroyable, destroyable } from '../destroyable.js';
import { currentBackend } from '../engine/backends.js';
import { hashOnce, Sponge, sha3Shape, shakeShape } from '../engine/operations/sponge.js';
import { hashBatch } from '../engine/operations/sponge-batch.js';
import { SnowmeltError } from '../errors.js';
import { asBytes, type Bytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { asCount } from '../input/numbers.js';
import { refuseOptions } from '../input/options.js';
import { type HashState, hashState } from './state.js';

/** A running SHA-3 hash, for a message that comes in pieces. Call `update` for each piece, and then `digest`. */
export type Sha3State = HashState;

/** A SHA-3 hash function (FIPS 202): `sha3_224`, `sha3_256`, `sha3_384` or `sha3_512`. */
export interface Sha3 {
  /**
   * Returns the digest of `data`: 28, 32, 48 or 64 bytes, depending on the function.
   *
   * @throws `INVALID_ARGUMENT` if `data` is not bytes. Encode text with `TextEncoder`.
   */
  hash(data: Bytes): Uint8Array<ArrayBuffer>;
  /**
   * Returns the digest of each message in `list`, in order. It hashes up to eight messages in parallel with SIMD
   * instructions. Their lengths may differ.
   *
   * @throws `INVALID_ARGUMENT` if `list` is not an array, or a message is not bytes.
   */
  hashMany(list: readonly Bytes[]): Uint8Array<ArrayBuffer>[];
  /** Starts a hash of a message that comes in pieces. Call `update` for each piece, and then `digest`. */
  create(): Sha3State;
}

/**
 * A running SHAKE function. Call `update` for each piece of input, and then `squeeze` as often as you need output. Call
 * `destroy()` at the end, to wipe it.
 */
export interface ShakeState extends Destroyable {
  /**
   * Adds the next piece of input. Returns this object, so that calls can be chained.
   *
   * @throws `INVALID_ARGUMENT` if `data` is not bytes, or if `squeeze` has already been called.
   * @throws `DESTROYED` after `destroy()`.
   */
  update(data: Bytes): ShakeState;
  /**
   * Returns the next `length` bytes of output. After the first call, `update` is no longer allowed.
   *
   * @throws `INVALID_ARGUMENT` if `length` is negative or not a whole number.
   * @throws `LIMIT_EXCEEDED` if an array of that length cannot be allocated.
   * @throws `DESTROYED` after `destroy()`.
   */
  squeeze(length: number): Uint8Array<ArrayBuffer>;
}

/** A SHAKE function (FIPS 202), which is a hash whose output can have any length: `shake128` or `shake256`. */
export interface Shake {
  /**
   * Returns `length` bytes of output for `data`. A shorter output is the start of a longer one.
   *
   * @throws `INVALID_ARGUMENT` if `data` is not bytes, or `length` is negative or not a whole number.
   * @throws `LIMIT_EXCEEDED` if an array of that length cannot be allocated.
   */
  hash(data: Bytes, length: number): Uint8Array<ArrayBuffer>;
  /**
   * Returns `length` bytes of output for each message in `list`, in order. It hashes up to eight messages in parallel
   * with SIMD instructions. Their lengths may differ.
   *
   * @throws `INVALID_ARGUMENT` if `list` is not an array of bytes, or `length` is negative or not a whole number.
   * @throws `LIMIT_EXCEEDED` if an array of that length cannot be allocated.
   */
  hashMany(list: readonly Bytes[], length: number): Uint8Array<ArrayBuffer>[];
  /**
   * Starts a SHAKE function whose input or output comes in pieces. Call `update` for each piece, and then `squeeze`.
   */
  create(): ShakeState;
}

function asMessages(list: unknown): Uint8Array[] {
  if (!Array.isArray(list)) throw invalid('list', 'an array of messages', describe(list));
  // The whole list is read before any check, because a getter could detach the buffer of an earlier message.
  return Array.from(list).map((message) => asBytes('each message', message));
}

function defineSha3(digestBytes: number): Sha3 {
  const shape = sha3Shape(digestBytes);
  return Object.freeze({
    hash(data: unknown, options?: unknown) {
      refuseOptions(options);
      return hashOnce(currentBackend(), shape, asBytes('data', data), digestBytes);
    },
    hashMany(list: unknown, options?: unknown) {
      refuseOptions(options);
      return hashBatch(currentBackend(), shape, asMessages(list), digestBytes);
    },
    create(options?: unknown) {
      refuseOptions(options);
      return hashState(new Sponge(currentBackend(), shape), digestBytes);
    },
  });
}

function defineShake(securityBits: number): Shake {
  const shape = shakeShape(securityBits);
  return Object.freeze({
    hash(data: unknown, length: unknown, options?: unknown) {
      refuseOptions(options);
      return hashOnce(currentBackend(), shape, asBytes('data', data), asCount('length', length));
    },
    hashMany(list: unknown, length: unknown, options?: unknown) {
      refuseOptions(options);
      return hashBatch(currentBackend(), shape, asMessages(list), asCount('length', length));
    },
    create(options?: unknown) {
      refuseOptions(options);
      const sponge = new Sponge(currentBackend(), shape);
      let squeezing = false;
      function update(data: unknown, options?: unknown): ShakeState {
        refuseOptions(options);
        if (squeezing)
          throw new SnowmeltError(
            'INVALID_ARGUMENT',
            'update() cannot be called after squeeze(). Start a new hash with create().',
          );
        sponge.absorb(asBytes('data', data));
        return state;
      }
      function squeeze(length: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
        refuseOptions(options);
        const result = sponge.squeeze(asCount('length', length));
        squeezing = true;
        return result;
      }
      const state: ShakeState = destroyable({ update, squeeze }, () => {
        squeezing = false;
        sponge.destroy();
      });
      return state;
    },
  });
}

/**
 * SHA3-224 (FIPS 202): a hash function with a 28-byte digest. It is too fast for passwords: use `hashPassword` or
 * `argon2id` for those.
 *
 * @example
 * ```js
 * import { sha3_224 } from 'snowmelt/sha3';
 *
 * const digest = sha3_224.hash(new TextEncoder().encode('hello'));
 * console.log(digest.length); // 28
 * ```
 * @throws `INVALID_ARGUMENT` if the data is not bytes.
 */
export const sha3_224: Sha3 = /* @__PURE__ */ defineSha3(28);

/**
 * SHA3-256 (FIPS 202): a hash function with a 32-byte digest. It is not Ethereum's Keccak-256, whose padding differs.
 * It is too fast for passwords: use `hashPassword` or `argon2id` for those.
 *
 * @example
 * ```js
 * import { sha3_256 } from 'snowmelt/sha3';
 *
 * const digest = sha3_256.hash(new TextEncoder().encode('hello'));
 * console.log(digest.length); // 32
 * ```
 * @throws `INVALID_ARGUMENT` if the data is not bytes.
 */
export const sha3_256: Sha3 = /* @__PURE__ */ defineSha3(32);

/**
 * SHA3-384 (FIPS 202): a hash function with a 48-byte digest. It is too fast for passwords: use `hashPassword` or
 * `argon2id` for those.
 *
 * @example
 * ```js
 * import { sha3_384 } from 'snowmelt/sha3';
 *
 * const digest = sha3_384.hash(new TextEncoder().encode('hello'));
 * console.log(digest.length); // 48
 * ```
 * @throws `INVALID_ARGUMENT` if the data is not bytes.
 */
export const sha3_384: Sha3 = /* @__PURE__ */ defineSha3(48);

/**
 * SHA3-512 (FIPS 202): a hash function with a 64-byte digest. It is too fast for passwords: use `hashPassword` or
 * `argon2id` for those.
 *
 * @example
 * ```js
 * import { sha3_512 } from 'snowmelt/sha3';
 *
 * const digest = sha3_512.hash(new TextEncoder().encode('hello'));
 * console.log(digest.length); // 64
 * ```
 * @throws `INVALID_ARGUMENT` if the data is not bytes.
 */
export const sha3_512: Sha3 = /* @__PURE__ */ defineSha3(64);

/**
 * SHAKE128 (FIPS 202): a hash function whose output can have any length, with up to 128 bits of security. For full
 * resistance to collisions, take at least 32 bytes. It is too fast for passwords: use `hashPassword` or `argon2id` for
 * those.
 *
 * @example
 * ```js
 * import { shake128 } from 'snowmelt/sha3';
 *
 * const output = shake128.hash(new TextEncoder().encode('hello'), 100);
 * console.log(output.length); // 100
 * ```
 * @throws `INVALID_ARGUMENT` if the data is not bytes, or the length is negative or not a whole number.
 */
export const shake128: Shake = /* @__PURE__ */ defineShake(128);

/**
 * SHAKE256 (FIPS 202): a hash function whose output can have any length, with up to 256 bits of security. For full
 * resistance to collisions, take at least 64 bytes. It is too fast for passwords: use `hashPassword` or `argon2id` for
 * those.
 *
 * @example
 * ```js
 * import { shake256 } from 'snowmelt/sha3';
 *
 * const output = shake256.hash(new TextEncoder().encode('hello'), 100);
 * console.log(output.length); // 100
 * ```
 * @throws `INVALID_ARGUMENT` if the data is not bytes, or the length is negative or not a whole number.
 */
export const shake256: Shake = /* @__PURE__ */ defineShake(256);
