import { GCM_SIV } from '../engine/operations/aes-modes.js';
import * as algorithms from '../generated/aes_gcm_siv.js';
import { defineAead } from './aead.js';
import type { Aead } from './types.js';

const MAX_PLAINTEXT_BYTES = 2 ** 36;

/**
 * AES-GCM-SIV (RFC 8452): an AEAD for when a nonce might repeat. A repeated nonce shows only whether two messages are
 * equal. The key has 16 or 32 bytes, the nonce 12, and the tag 16. `SealStream` does not take it.
 *
 * @example
 * ```js
 * import { randomBytes, withRandomNonce } from 'snowmelt';
 * import { aesGcmSiv } from 'snowmelt/aes';
 *
 * const cipher = withRandomNonce(aesGcmSiv);
 * const key = randomBytes(32);
 * const sealed = cipher.seal(key, new TextEncoder().encode('hello'));
 * const plaintext = cipher.open(key, sealed);
 * ```
 * @throws `AUTH_FAILED` from `open` if the data is damaged, or the key, nonce or aad differs.
 */
export const aesGcmSiv: Aead = /* @__PURE__ */ defineAead({
  name: 'aesGcmSiv',
  algorithm: algorithms.aesGcmSiv,
  packets: algorithms.aesGcmSivPackets,
  mode: GCM_SIV,
  tagLength: 16,
  keyLengths: [16, 32],
  nonceLength: 12,
  maxPlaintextBytes: MAX_PLAINTEXT_BYTES,
});
