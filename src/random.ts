import { fillRandom } from '#platform';
import { asCount } from './input/numbers.js';
import { allocate } from './input/output.js';

/** The most that WebCrypto gives in one call. */
const MAX_FILL_BYTES = 65536;

/**
 * Returns `length` bytes from the system's cryptographically secure random generator, for keys, nonces and salts.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 *
 * const key = randomBytes(32);
 * console.log(key.length); // 32
 * ```
 * @throws `INVALID_ARGUMENT` if `length` is negative or not a whole number.
 * @throws `LIMIT_EXCEEDED` if an array of that length cannot be allocated.
 * @throws `UNSUPPORTED` if the runtime has no `crypto.getRandomValues`, as in React Native without a polyfill.
 */
export function randomBytes(length: number): Uint8Array<ArrayBuffer> {
  const bytes = allocate(asCount('length', length));
  for (let at = 0; at < length; at += MAX_FILL_BYTES) fillRandom(bytes.subarray(at, at + MAX_FILL_BYTES));
  return bytes;
}
