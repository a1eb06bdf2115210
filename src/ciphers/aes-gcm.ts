import { ONE_PASS } from '../engine/operations/aead.js';
import * as algorithms from '../generated/aes.js';
import { asWholeNumber } from '../input/numbers.js';
import { asOptions } from '../input/options.js';
import { defineAead } from './aead.js';
import type { AeadSpec } from './aead-spec.js';
import type { Aead } from './types.js';

/** The options of `aesGcmWith`: the nonce and tag lengths with which the data is stored. */
export interface AesGcmOptions {
  /**
   * The length of the nonce: from 1 to 128 bytes, and 12 by default. A longer nonce is no safer. A nonce of under 12
   * bytes must never be random.
   */
  nonceLength?: number | undefined;
  /** The length of the tag: from 12 to 16 bytes, and 16 by default. It is never guessed from the data. */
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

/**
 * AES-GCM (NIST SP 800-38D): an AEAD with a key of 16, 24 or 32 bytes, a 12-byte nonce and a 16-byte tag. A message has
 * at most 2^36 - 32 bytes (about 64 GiB). It works with `SealStream` if the key has 16 or 32 bytes. For other nonce or
 * tag lengths, use `aesGcmWith`.
 *
 * **Never use a nonce twice with one key**: one repeat reveals plaintext, and lets an attacker forge any message. With
 * random nonces, use a key for at most 2^32 messages.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { aesGcm } from 'snowmelt/aes';
 *
 * const key = randomBytes(32);
 * const nonce = randomBytes(12);
 * const sealed = aesGcm.seal(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = aesGcm.open(key, nonce, sealed);
 * console.log(new TextDecoder().decode(plaintext)); // hello
 * ```
 * @throws `AUTH_FAILED` from `open` if the data is damaged, or the key, nonce or aad differs.
 * @throws `INVALID_ARGUMENT` for an argument of the wrong type or length.
 * @throws `LIMIT_EXCEEDED` for a message that is too long.
 */
export const aesGcm: Aead = /* @__PURE__ */ gcmWith('aesGcm', 12, {
  chunkedLabels: { 16: 'AEAD_AES_128_GCM', 32: 'AEAD_AES_256_GCM' },
  webCryptoName: 'AES-GCM',
});

/**
 * Returns an AES-GCM AEAD with another nonce or tag length than `aesGcm` has, for data that is already stored that way.
 * The key has 16, 24 or 32 bytes, and a message at most 2^36 - 32 bytes (about 64 GiB). `SealStream` does not accept
 * it. Unless the nonce has 12 bytes, `sealMany` and `openMany` are no faster than single calls.
 *
 * **Never use a nonce twice with one key**: one repeat reveals plaintext, and lets an attacker forge any message. Use
 * each key with one nonce length and one tag length. With random nonces of 12 bytes or more, use a key for at most 2^32
 * messages.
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
 * @throws `INVALID_ARGUMENT` if `nonceLength` is not from 1 to 128, or `tagLength` is not from 12 to 16.
 * @throws `AUTH_FAILED` from the AEAD's `open` if the data is damaged, or the key, nonce or aad differs.
 */
export function aesGcmWith(options?: AesGcmOptions): Aead {
  const { nonceLength: nonce = 12, tagLength: tag = 16 } = asOptions(options, ['nonceLength', 'tagLength']);
  const nonceLength = asWholeNumber('nonceLength', nonce, 1, 128);
  const tagLength = asWholeNumber('tagLength', tag, 12, 16);
  const name = `aesGcmWith({ nonceLength: ${nonceLength}${tagLength === 16 ? '' : `, tagLength: ${tagLength}`} })`;
  return gcmWith(name, nonceLength, { tagLength, goesOneByOne: nonceLength !== 12 });
}
