import * as algorithms from '../generated/aes.js';
import { defineAead } from './aead.js';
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

/** SP 800-38D, with a 12-byte nonce and a 16-byte tag. */
export const aesGcm: Aead = /* @__PURE__ */ defineAead({
  name: 'aesGcm',
  algorithm: algorithms.aesGcm,
  packets: algorithms.aesGcmPackets,
  keyLengths: [16, 24, 32],
  nonceLength: 12,
  maxPlaintextBytes: 2 ** 36 - 32,
  chunkedLabels: { 16: 'AEAD_AES_128_GCM', 32: 'AEAD_AES_256_GCM' },
  webCryptoName: 'AES-GCM',
});
