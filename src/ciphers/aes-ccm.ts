import { CCM } from '../engine/operations/aes-modes.js';
import * as algorithms from '../generated/aes_cbc_mac.js';
import { invalid } from '../input/describe.js';
import { asWholeNumber } from '../input/numbers.js';
import { asOptions } from '../input/options.js';
import { defineAead } from './aead.js';
import type { Aead } from './types.js';

/** The two lengths of AES-CCM, which each protocol chooses for itself. */
export interface AesCcmOptions {
  /** From 7 to 13 bytes. With 13, a message has at most 65,535 bytes; each byte less multiplies that by 256, up to 64 GiB. */
  nonceLength: number;
  /** 4, 6, 8, 10, 12, 14 or 16 bytes. */
  tagLength: number;
}

/**
 * AES-CCM (RFC 3610, SP 800-38C): the AEAD of Matter, Bluetooth, Zigbee and other device protocols. The key has 16, 24 or
 * 32 bytes. Never use a nonce twice with one key. `SealStream` does not take it.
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
 * @throws `INVALID_ARGUMENT` for a length that CCM lacks. The AEAD throws `LIMIT_EXCEEDED` for a message that is too long
 * for its nonce, and `AUTH_FAILED` from `open` if the data is damaged, or the key, nonce or aad differs.
 */
export function aesCcmWith(options: AesCcmOptions): Aead {
  const given = asOptions(options, ['nonceLength', 'tagLength']);
  const nonceLength = asWholeNumber('nonceLength', given.nonceLength, 7, 13);
  const tagLength = asWholeNumber('tagLength', given.tagLength, 4, 16);
  if (tagLength % 2 !== 0) throw invalid('tagLength', 'even', `${tagLength}`);
  return defineAead({
    name: `aesCcmWith({ nonceLength: ${nonceLength}, tagLength: ${tagLength} })`,
    algorithm: algorithms.aesCcm,
    packets: algorithms.aesCcmPackets,
    mode: CCM,
    tagLength,
    keyLengths: [16, 24, 32],
    nonceLength,
    // The length must fit beside the nonce in one block, and the kernels count 32 bits of blocks.
    maxPlaintextBytes: Math.min(256 ** (15 - nonceLength) - 1, 2 ** 36 - 32),
  });
}
