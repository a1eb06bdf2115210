import { ONE_PASS } from '../engine/operations/aead.js';
import * as algorithms from '../generated/aes.js';
import { asWholeNumber } from '../input/numbers.js';
import { asOptions } from '../input/options.js';
import { defineAead } from './aead.js';
import type { AeadSpec } from './aead-spec.js';
import type { Aead } from './types.js';

/** The lengths with which another program stored its AES-GCM data. */
export interface AesGcmOptions {
  /** From 1 to 128 bytes. The default is 12. */
  nonceLength?: number | undefined;
  /** From 12 to 16 bytes. The default is 16. */
  tagLength?: number | undefined;
}

function gcmWith(name: string, nonceLength: number, more: Partial<AeadSpec>): Aead {
  const [algorithm, packets] = [algorithms.aesGcm, algorithms.aesGcmPackets];
  const maxPlaintextBytes = 2 ** 36 - 32;
  return defineAead({
    name,
    algorithm,
    packets,
    mode: ONE_PASS,
    tagLength: 16,
    keyLengths: [16, 24, 32],
    nonceLength,
    nonceHint: 'For a nonce of another length, use aesGcmWith({ nonceLength }).',
    maxPlaintextBytes,
    ...more,
  });
}

/** SP 800-38D, with a 12-byte nonce and a 16-byte tag. */
export const aesGcm: Aead = /* @__PURE__ */ gcmWith('aesGcm', 12, {
  chunkedLabels: { 16: 'AEAD_AES_128_GCM', 32: 'AEAD_AES_256_GCM' },
  webCryptoName: 'AES-GCM',
});

/**
 * AES-GCM with another length of nonce or tag, for data that is already stored that way. `SealStream` does not take it.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { aesGcmWith } from 'snowmelt/aes';
 *
 * const gcm = aesGcmWith({ nonceLength: 16, tagLength: 12 });
 * const key = randomBytes(32);
 * const nonce = randomBytes(16);
 * const sealed = gcm.seal(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = gcm.open(key, nonce, sealed);
 * ```
 * @throws `INVALID_ARGUMENT` for a length out of range.
 */
export function aesGcmWith(options?: AesGcmOptions): Aead {
  const { nonceLength: nonce = 12, tagLength: tag = 16 } = asOptions(options, ['nonceLength', 'tagLength']);
  const nonceLength = asWholeNumber('nonceLength', nonce, 1, 128);
  const tagLength = asWholeNumber('tagLength', tag, 12, 16);
  const name = `aesGcmWith({ nonceLength: ${nonceLength}${tagLength === 16 ? '' : `, tagLength: ${tagLength}`} })`;
  return gcmWith(name, nonceLength, { tagLength, goesOneByOne: nonceLength !== 12 });
}
