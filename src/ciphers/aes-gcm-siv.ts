import { GCM_SIV } from '../engine/operations/aes-modes.js';
import * as algorithms from '../generated/aes_gcm_siv.js';
import { defineAead } from './aead.js';
import type { Aead } from './types.js';

const MAX_PLAINTEXT_BYTES = 2 ** 36;

/**
 * AES-GCM-SIV (RFC 8452): an AEAD for when a nonce might repeat. It has a key of 16 or 32 bytes, a 12-byte nonce and a
 * 16-byte tag. A message has at most 64 GiB. `SealStream` does not accept it.
 *
 * A repeated nonce reveals only whether two messages, with their aad, are equal. You should still give each message a
 * new nonce. With random nonces and short aad, a key can encrypt 2^64 messages of 128 KiB, 2^48 of 32 MiB, or 2^32 of 8
 * GiB.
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
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` for a message that is too long.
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
