import { currentBackend } from './engine/backends.js';
import { equalOn } from './engine/operations/compare.js';
import { asBytes, type Bytes } from './input/bytes.js';

/**
 * Returns whether `a` and `b` hold the same bytes, comparing in constant time. Use it for MACs, tokens and other
 * secrets, because the time of an ordinary comparison shows how many bytes matched.
 *
 * The lengths are not kept secret. If they differ, the result is `false`.
 *
 * @example
 * ```js
 * import { equalBytes, randomBytes } from 'snowmelt';
 *
 * const token = randomBytes(32);
 * console.log(equalBytes(token, token.slice())); // true
 * console.log(equalBytes(token, randomBytes(32))); // false
 * ```
 * @throws `INVALID_ARGUMENT` if an argument is not an `ArrayBuffer` or a view of one, or its buffer was detached.
 */
export function equalBytes(a: Bytes, b: Bytes): boolean {
  return equalOn(currentBackend(), asBytes('a', a), asBytes('b', b));
}
