import { currentBackend } from '../engine/backends.js';
import { SEMIBLOCK_BYTES, unwrapKey, wrapKey } from '../engine/operations/key-wrap.js';
import { SnowmeltError } from '../errors.js';
import { asBytes, asSized, type Bytes, type KeyBytes } from '../input/bytes.js';
import { invalid } from '../input/describe.js';
import { asKeyBytes } from '../input/key-bytes.js';
import { refuseOptions } from '../input/options.js';
import { allocate } from '../input/output.js';
import { withSecrets } from '../secrets.js';

/**
 * The type of `aesKeyWrap` and `aesKeyWrapPadded`, which encrypt and authenticate one key under another, with no nonce.
 */
export interface KeyWrap {
  /**
   * Encrypts and authenticates `key`. The same two keys always give the same result.
   *
   * @param wrappingKey - The key to encrypt with: 16, 24 or 32 bytes.
   * @param key - The key to protect. `aesKeyWrap` takes a multiple of 8 bytes, and at least 16. `aesKeyWrapPadded`
   * takes 1 byte or more.
   * @returns The wrapped key, which is 8 bytes longer than `key`, or 8 to 15 bytes longer with `aesKeyWrapPadded`.
   * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
   * @throws `LIMIT_EXCEEDED` for a key of 4 GiB or more.
   */
  wrap(wrappingKey: KeyBytes, key: KeyBytes): Uint8Array<ArrayBuffer>;
  /**
   * Checks and decrypts a wrapped key, and returns the key.
   *
   * @param wrappingKey - The key of 16, 24 or 32 bytes that was given to `wrap`.
   * @throws `AUTH_FAILED` if the data is damaged, the wrapping key differs, or the other form of key wrap made the
   * data. The error does not say which check failed.
   * @throws `INVALID_ARGUMENT` for a wrapping key of the wrong length, or an argument of the wrong type.
   * @throws `LIMIT_EXCEEDED` for a key of 4 GiB or more.
   */
  unwrap(wrappingKey: KeyBytes, wrapped: Bytes): Uint8Array<ArrayBuffer>;
}

const KEY_LENGTHS = [16, 24, 32];
/** The padded form stores the length in 32 bits. */
const MAX_KEY_BYTES = 2 ** 32 - 1;

function checkLimit(length: number): void {
  if (length <= MAX_KEY_BYTES) return;
  throw new SnowmeltError('LIMIT_EXCEEDED', `Key wrap takes ${MAX_KEY_BYTES} bytes at most, but got ${length}.`);
}

/** Copies `length` bytes, starting at offset `from`. For a short key, a loop is faster than making a view. */
function copyPart(target: Uint8Array, source: Uint8Array, from: number, length: number): void {
  for (let i = 0; i < length; i++) target[i] = source[from + i];
}

function wrap(isPadded: boolean, given: unknown, secret: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  refuseOptions(options);
  const wrappingKey = asSized('wrappingKey', given, KEY_LENGTHS);
  const key = asKeyBytes('key', secret, 1);
  const { length } = key;
  checkLimit(length);
  if (!isPadded && (length < 16 || length % SEMIBLOCK_BYTES !== 0)) {
    throw invalid(
      'key',
      'a multiple of 8 bytes, and at least 16',
      `${length} bytes`,
      'aesKeyWrapPadded takes any length.',
    );
  }
  return withSecrets((secrets) => {
    const data = secrets.hold(allocate(Math.ceil(length / SEMIBLOCK_BYTES) * SEMIBLOCK_BYTES));
    const check = new Uint8Array(SEMIBLOCK_BYTES);
    copyPart(data, key, 0, length);
    for (let at = length; at < data.length; at++) data[at] = 0;
    wrapKey(currentBackend(), { isPadded, wrappingKey, check, data }, length);
    const wrapped = allocate(SEMIBLOCK_BYTES + data.length);
    wrapped.set(check);
    wrapped.set(data, SEMIBLOCK_BYTES);
    return wrapped;
  });
}

function unwrap(isPadded: boolean, given: unknown, bytes: unknown, options?: unknown): Uint8Array<ArrayBuffer> {
  refuseOptions(options);
  const wrappingKey = asSized('wrappingKey', given, KEY_LENGTHS);
  const wrapped = asBytes('wrapped', bytes);
  const dataLength = wrapped.length - SEMIBLOCK_BYTES;
  checkLimit(dataLength - SEMIBLOCK_BYTES + 1);
  const key =
    dataLength >= (isPadded ? 8 : 16) &&
    dataLength % SEMIBLOCK_BYTES === 0 &&
    withSecrets((secrets) => {
      const [check, data] = [new Uint8Array(SEMIBLOCK_BYTES), secrets.hold(allocate(dataLength))];
      copyPart(check, wrapped, 0, SEMIBLOCK_BYTES);
      copyPart(data, wrapped, SEMIBLOCK_BYTES, dataLength);
      const length = unwrapKey(currentBackend(), { isPadded, wrappingKey, check, data });
      return length === undefined ? undefined : data.slice(0, length);
    });
  if (key) return key;
  throw new SnowmeltError(
    'AUTH_FAILED',
    'The key cannot be unwrapped: the data is damaged, the wrapping key differs, or it was wrapped with the other form of key wrap.',
  );
}

function defineKeyWrap(isPadded: boolean): KeyWrap {
  return Object.freeze({ wrap: wrap.bind(undefined, isPadded), unwrap: unwrap.bind(undefined, isPadded) });
}

/**
 * AES key wrap (RFC 3394), also called KW, `AES-KW` in WebCrypto and `A256KW` in JOSE. It encrypts and authenticates a
 * key under a wrapping key of 16, 24 or 32 bytes, with no nonce. The key's length must be a multiple of 8 bytes, and at
 * least 16. The result is 8 bytes longer.
 *
 * Equal keys give equal results. Key wrap is slow, so use it only for keys.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { aesKeyWrap } from 'snowmelt/aes';
 *
 * const wrappingKey = randomBytes(32);
 * const wrapped = aesKeyWrap.wrap(wrappingKey, randomBytes(32));
 * const key = aesKeyWrap.unwrap(wrappingKey, wrapped);
 * ```
 * @throws `AUTH_FAILED` from `unwrap` if the data is damaged, or the wrapping key differs.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 */
export const aesKeyWrap: KeyWrap = /* @__PURE__ */ defineKeyWrap(false);

/**
 * AES key wrap with padding (RFC 5649), also called KWP, which cloud key services use to import keys. It encrypts and
 * authenticates a key of 1 byte or more under a wrapping key of 16, 24 or 32 bytes, with no nonce. The result is 8 to
 * 15 bytes longer. It is not compatible with `aesKeyWrap`: neither can unwrap the other's output.
 *
 * Equal keys give equal results. Key wrap is slow, so use it only for keys.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { aesKeyWrapPadded } from 'snowmelt/aes';
 *
 * const wrappingKey = randomBytes(32);
 * const wrapped = aesKeyWrapPadded.wrap(wrappingKey, randomBytes(20));
 * const key = aesKeyWrapPadded.unwrap(wrappingKey, wrapped);
 * ```
 * @throws `AUTH_FAILED` from `unwrap` if the data is damaged, or the wrapping key differs.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 */
export const aesKeyWrapPadded: KeyWrap = /* @__PURE__ */ defineKeyWrap(true);
