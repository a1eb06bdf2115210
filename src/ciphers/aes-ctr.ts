import * as algorithms from '../generated/aes.js';
import { defineSeekableCipher } from './stream-cipher.js';
import type { SeekableStreamCipher } from './types.js';

/** The nonce is the first counter block, which counts as one 128-bit big-endian number, as in OpenSSL. */
export const aesCtr: SeekableStreamCipher = /* @__PURE__ */ defineSeekableCipher({
  name: 'aesCtr',
  algorithm: algorithms.aesCtr,
  keyLengths: [16, 24, 32],
  nonceLength: 16,
  log2Bytes: 70,
});
