#pragma once

#include "core/bytes.h"

/* GHASH in POLYVAL's form (RFC 8452, appendix A), which needs no bit reversal: a block is read as a
 * big-endian number, the key is multiplied by x, and a product is a * b / x^128. Low words first. */
typedef struct {
  uint64_t key[2];
  uint64_t sum[2];
} ghash_sum;

/* Takes 16-byte blocks. */
typedef void ghash_kernel(ghash_sum *, const uint8_t *in, size_t blocks);

ghash_kernel ghash_portable, ghash_simd128, ghash_neon, ghash_armv8, ghash_aesni, ghash_vaes256, ghash_vaes512;
