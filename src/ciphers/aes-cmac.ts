import * as algorithms from '../generated/aes_cbc_mac.js';
import { defineMac } from './mac.js';
import type { Mac } from './types.js';

/**
 * AES-CMAC (RFC 4493, SP 800-38B): a message authentication code with a key of 16, 24 or 32 bytes and a tag of 16.
 * One key may serve many messages.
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
 */
export const aesCmac: Mac = /* @__PURE__ */ defineMac(algorithms.aesCmac, 'key', [16, 24, 32]);
