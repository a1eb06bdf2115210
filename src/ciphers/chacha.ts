import { ONE_PASS } from '../engine/operations/aead.js';
import { chacha } from '../generated/chacha.js';
import { chachaPoly1305, chachaPoly1305Packets } from '../generated/chacha_poly1305.js';
import { defineAead } from './aead.js';
import { defineSeekableCipher } from './stream-cipher.js';
import type { Aead, SeekableStreamCipher } from './types.js';

export { type Poly1305, poly1305 } from './poly1305.js';

function withNonce(name: string, rounds: number, nonceLength: 8 | 12 | 24): SeekableStreamCipher {
  return defineSeekableCipher({
    name,
    algorithm: chacha,
    variant: rounds,
    keyLengths: nonceLength === 8 ? [16, 32] : [32],
    nonceLength,
    log2Bytes: nonceLength === 12 ? 38 : 70,
  });
}

/** RFC 8439: a 12-byte nonce and a 32-bit counter. */
export const chacha20: SeekableStreamCipher = /* @__PURE__ */ withNonce('chacha20', 20, 12);
export const chacha12: SeekableStreamCipher = /* @__PURE__ */ withNonce('chacha12', 12, 12);
export const chacha8: SeekableStreamCipher = /* @__PURE__ */ withNonce('chacha8', 8, 12);

/** Bernstein's layout: an 8-byte nonce, a 64-bit counter, and a key of 16 or 32 bytes. */
export const chacha20Original: SeekableStreamCipher = /* @__PURE__ */ withNonce('chacha20Original', 20, 8);
export const chacha12Original: SeekableStreamCipher = /* @__PURE__ */ withNonce('chacha12Original', 12, 8);
export const chacha8Original: SeekableStreamCipher = /* @__PURE__ */ withNonce('chacha8Original', 8, 8);

/** A 24-byte nonce, long enough to pick at random, and a 64-bit counter as in libsodium. */
export const xchacha20: SeekableStreamCipher = /* @__PURE__ */ withNonce('xchacha20', 20, 24);

function withPoly1305(name: string, nonceLength: 12 | 24, chunkedLabels: Record<number, string>): Aead {
  return defineAead({
    name,
    algorithm: chachaPoly1305,
    mode: ONE_PASS,
    tagLength: 16,
    packets: chachaPoly1305Packets,
    keyLengths: [32],
    nonceLength,
    maxPlaintextBytes: 2 ** 38 - 64,
    chunkedLabels,
  });
}

/** RFC 8439's AEAD. */
export const chacha20Poly1305: Aead = /* @__PURE__ */ withPoly1305('chacha20Poly1305', 12, {
  32: 'AEAD_CHACHA20_POLY1305',
});

/** The same with a 24-byte nonce, long enough to pick at random. */
export const xchacha20Poly1305: Aead = /* @__PURE__ */ withPoly1305('xchacha20Poly1305', 24, {});
