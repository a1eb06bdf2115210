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

typedef struct {
  const uint8_t *bytes;
  size_t blocks; /* a multiple of the backend's AES lanes */
  uint64_t sum[2];
} ghash_span;

/* Gives each span its own sum, under the key of the first argument. */
typedef void ghash_spans_kernel(const ghash_sum *, ghash_span *, size_t count);

ghash_spans_kernel ghash_spans_armv8, ghash_spans_aesni, ghash_spans_vaes256, ghash_spans_vaes512;
ghash_kernel ghash_portable, ghash_simd128, ghash_neon, ghash_armv8, ghash_aesni, ghash_vaes256, ghash_vaes512;
