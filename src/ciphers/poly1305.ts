import * as algorithms from '../generated/chacha.js';
import { defineMac } from './mac.js';
import type { Mac } from './types.js';

/**
 * The type of `poly1305`: a one-time MAC with a 32-byte key and a 16-byte tag. **Use each key for one message only**:
 * two tags under one key let an attacker forge tags.
 */
export interface Poly1305 extends Mac {}

/**
 * Poly1305 (RFC 8439): a one-time message authentication code with a 32-byte key and a 16-byte tag.
 *
 * **Use each key for one message only**: two tags under one key let an attacker forge tags. To authenticate many
 * messages with one key, use `hmac`.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { poly1305 } from 'snowmelt/chacha';
 *
 * const oneTimeKey = randomBytes(32);
 * const data = new TextEncoder().encode('hello');
 * const tag = poly1305.tag(oneTimeKey, data);
 * console.log(poly1305.verify(oneTimeKey, data, tag)); // true
 * ```
 * @throws `INVALID_ARGUMENT` for a key of the wrong length, or an argument of the wrong type.
 */
export const poly1305: Poly1305 = /* @__PURE__ */ defineMac(algorithms.poly1305, 'oneTimeKey', [32]);
