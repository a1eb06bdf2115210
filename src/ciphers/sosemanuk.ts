import { sosemanuk as algorithm } from '../generated/sosemanuk.js';
import { defineStreamCipher } from './stream-cipher.js';
import type { StreamCipher } from './types.js';

/** Takes a key of 16 to 32 bytes, and claims 128-bit security at any of those lengths. */
export const sosemanuk: StreamCipher = /* @__PURE__ */ defineStreamCipher({
  name: 'sosemanuk',
  algorithm,
  keyLengths: [16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32],
  nonceLength: 16,
  log2Bytes: 53,
});
