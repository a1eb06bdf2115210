import { ONE_PASS } from '../engine/operations/aead.js';
import * as algorithms from '../generated/snow_v.js';
import { defineAead } from './aead.js';
import { defineStreamCipher } from './stream-cipher.js';
import type { Aead, StreamCipher } from './types.js';

/** Its designers allow 2^64 bits for a key and nonce; we stop at 2^53 bytes, which a number counts exactly. */
export const snowV: StreamCipher = /* @__PURE__ */ defineStreamCipher({
  name: 'snowV',
  algorithm: algorithms.snowV,
  keyLengths: [32],
  nonceLength: 16,
  log2Bytes: 53,
});

/** SNOW-V with GHASH. A message is held to GCM's limit, since a forgery gets likelier with length in the same way. */
export const snowVGcm: Aead = /* @__PURE__ */ defineAead({
  name: 'snowVGcm',
  algorithm: algorithms.snowVGcm,
  mode: ONE_PASS,
  tagLength: 16,
  packets: algorithms.snowVGcmPackets,
  keyLengths: [32],
  nonceLength: 16,
  maxPlaintextBytes: 2 ** 36 - 32,
  chunkedLabels: { 32: 'X_SNOW_V_GCM' },
});
