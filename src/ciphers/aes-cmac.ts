import * as algorithms from '../generated/aes_cbc_mac.js';
import { defineMac } from './mac.js';
import type { Mac } from './types.js';

/**
 * AES-CMAC (RFC 4493, NIST SP 800-38B): a message authentication code with a key of 16, 24 or 32 bytes and a 16-byte
 * tag. It needs no nonce, and one key can authenticate many messages.
 *
 * `verify` accepts only whole tags. If your protocol shortens them, cut the result of `tag` to that fixed length, and
 * compare with `equalBytes`.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { aesCmac } from 'snowmelt/aes';
 *
 * const key = randomBytes(16);
 * const data = new TextEncoder().encode('hello');
 * const tag = aesCmac.tag(key, data);
 * const isAuthentic = aesCmac.verify(key, data, tag);
 * ```
 * @throws `INVALID_ARGUMENT` for a key of the wrong length, or an argument of the wrong type.
 */
export const aesCmac: Mac = /* @__PURE__ */ defineMac(algorithms.aesCmac, 'key', [16, 24, 32]);
