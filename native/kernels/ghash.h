#pragma once

#include "core/secret.h"

/* How a block is read as a number, both to hash it and to count with it. GCM's order is big-endian; GCM-SIV's is not.
 */
typedef enum { BIG_ENDIAN_BLOCKS, LITTLE_ENDIAN_BLOCKS } block_order;

/* POLYVAL (RFC 8452), in which a product is a * b / x^128. GHASH is the same with big-endian blocks and a key that is
 * multiplied by x (appendix A there), and so needs no bit reversal. Low words first. */
typedef struct {
  uint64_t key[2];
  uint64_t sum[2];
  block_order order;
} ghash_sum;

/* Modulo x^128 + x^127 + x^126 + x^121 + 1. */
INLINE void polyval_times_x(uint64_t number[2]) {
  uint64_t overflow = mask64((uint32_t)(number[1] >> 63));
  number[1] = (number[1] << 1 | number[0] >> 63) ^ (overflow & 0xc200000000000000);
  number[0] = number[0] << 1 ^ (overflow & 1);
}

/* The byte shuffle that turns a block into a little-endian number, or back. */
INLINE const void *shuffle_for(block_order order) {
  static const uint64_t shuffles[2][2] = {{0x08090a0b0c0d0e0f, 0x0001020304050607},
                                          {0x0706050403020100, 0x0f0e0d0c0b0a0908}};
  return shuffles[order & 1];
}

/* Takes 16-byte blocks. */
typedef void ghash_kernel(ghash_sum *, const uint8_t *in, size_t blocks);

typedef struct {
  const uint8_t *bytes;
  size_t blocks; /* a multiple of the backend's AES lanes */
  uint64_t sum[2];
} ghash_span;

/* Gives each span its own sum, under the key of the first argument, for big-endian blocks. */
typedef void ghash_spans_kernel(const ghash_sum *, ghash_span *, size_t count);

ghash_spans_kernel ghash_spans_armv8, ghash_spans_aesni, ghash_spans_vaes256, ghash_spans_vaes512;
ghash_kernel ghash_portable, ghash_simd128, ghash_neon, ghash_armv8, ghash_aesni, ghash_vaes256, ghash_vaes512;
