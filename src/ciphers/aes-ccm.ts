import { CCM } from '../engine/operations/aes-modes.js';
import * as algorithms from '../generated/aes_cbc_mac.js';
import { invalid } from '../input/describe.js';
import { asWholeNumber } from '../input/numbers.js';
import { asOptions } from '../input/options.js';
import { defineAead } from './aead.js';
import type { Aead } from './types.js';

/** The options of `aesCcmWith`. Neither length has a default: take both from your protocol. */
export interface AesCcmOptions {
  /**
   * The length of the nonce: from 7 to 13 bytes. It limits the length of a message: to 65,535 bytes with 13, to 2^24 -
   * 1 with 12, to 2^32 - 1 with 11, and to 2^36 - 32 with a shorter nonce.
   */
  nonceLength: number;
  /**
   * The length of the tag: 4, 6, 8, 10, 12, 14 or 16 bytes. An attacker can guess a 4-byte tag once in 2^32 tries, so a
   * short tag needs a protocol that limits the tries.
   */
  tagLength: number;
}

/**
 * Returns an AES-CCM AEAD (RFC 3610, NIST SP 800-38C), as used by Matter, Bluetooth, Zigbee and other device protocols.
 * The key has 16, 24 or 32 bytes. `SealStream` does not accept it.
 *
 * **Never use a nonce twice with one key**: that reveals plaintext. Use each key with one nonce length and one tag
 * length. With random nonces of 12 or 13 bytes, use a key for at most 2^32 messages. Shorter nonces must not be random.
 *
 * @example
 * ```js
 * import { randomBytes } from 'snowmelt';
 * import { aesCcmWith } from 'snowmelt/aes';
 *
 * const ccm = aesCcmWith({ nonceLength: 13, tagLength: 16 });
 * const key = randomBytes(16);
 * const nonce = randomBytes(13);
 * const sealed = ccm.seal(key, nonce, new TextEncoder().encode('hello'));
 * const plaintext = ccm.open(key, nonce, sealed);
 * ```
 * @throws `INVALID_ARGUMENT` if `nonceLength` is not from 7 to 13, or `tagLength` is not an even number from 4 to 16.
 * @throws `LIMIT_EXCEEDED` from the AEAD's methods, when sealing or opening, if a message is too long for the nonce
 * length.
 * @throws `AUTH_FAILED` from the AEAD's `open` if the data is damaged, or the key, nonce or aad differs.
 */
export function aesCcmWith(options: AesCcmOptions): Aead {
  const given = asOptions(options, ['nonceLength', 'tagLength']);
  const nonceLength = asWholeNumber('nonceLength', given.nonceLength, 7, 13);
  const tagLength = asWholeNumber('tagLength', given.tagLength, 4, 16);
  if (tagLength % 2 !== 0) throw invalid('tagLength', 'an even number', `${tagLength}`);
  return defineAead({
    name: `aesCcmWith({ nonceLength: ${nonceLength}, tagLength: ${tagLength} })`,
    algorithm: algorithms.aesCcm,
    packets: algorithms.aesCcmPackets,
    mode: CCM,
    tagLength,
    keyLengths: [16, 24, 32],
    nonceLength,
    // The message's length must fit beside the nonce in one block, and the kernels' block counter has 32 bits.
    maxPlaintextBytes: Math.min(256 ** (15 - nonceLength) - 1, 2 ** 36 - 32),
  });
}
