import { ONE_PASS } from '../engine/operations/aead.js';
import * as algorithms from '../generated/aes.js';
import { asWholeNumber } from '../input/numbers.js';
import { asOptions } from '../input/options.js';
import { defineAead } from './aead.js';
import type { AeadSpec } from './aead-spec.js';
import { defineSeekableCipher } from './stream-cipher.js';
import type { Aead, SeekableStreamCipher } from './types.js';

export { type AesCbc, aesCbc, type CbcOptions } from './aes-cbc.js';

/** The nonce is the first counter block, which counts as one 128-bit big-endian number, as in OpenSSL. */
export const aesCtr: SeekableStreamCipher = /* @__PURE__ */ defineSeekableCipher({
  name: 'aesCtr',
  algorithm: algorithms.aesCtr,
  keyLengths: [16, 24, 32],
  nonceLength: 16,
  log2Bytes: 70,
});

export interface AesGcmOptions {
  /** From 1 to 128 bytes. */
  nonceLength: number;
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
    maxPlaintextBytes,
    ...more,
  });
}

/** SP 800-38D, with a 12-byte nonce and a 16-byte tag. */
export const aesGcm: Aead = /* @__PURE__ */ gcmWith('aesGcm', 12, {
  chunkedLabels: { 16: 'AEAD_AES_128_GCM', 32: 'AEAD_AES_256_GCM' },
  webCryptoName: 'AES-GCM',
});

/** For data that is already stored with another length of nonce. `SealStream` does not take it. */
export function aesGcmWith(options: AesGcmOptions): Aead {
  const nonceLength = asWholeNumber('nonceLength', asOptions(options, ['nonceLength']).nonceLength, 1, 128);
  return gcmWith(`aesGcmWith({ nonceLength: ${nonceLength} })`, nonceLength, { goesOneByOne: nonceLength !== 12 });
}
