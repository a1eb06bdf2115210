#pragma once

#include "core/bytes.h"

/* Little-endian 64-bit words. Between calls h is reduced only so far that h[2] < 8. */
typedef struct {
  uint64_t r[2];
  uint64_t h[3];
} poly1305_sum;

/* Adds full 16-byte blocks, each with its 2^128 bit. */
typedef void poly1305_kernel(poly1305_sum *, const uint8_t *in, size_t blocks);

/* Whole 16-byte blocks for Poly1305 to add to a sum. */
typedef struct {
  poly1305_sum *sum;
  const uint8_t *next, *end;
} poly1305_work;

enum { POLY1305_MAX_WIDTH = 8 };

/* Does as many pieces of work as the backend's width, side by side. Each sum must start at zero. One may be given
 * twice. */
typedef void poly1305_multi_buffer_kernel(poly1305_work *const work[]);

poly1305_multi_buffer_kernel poly1305_multi_buffer_avx2, poly1305_multi_buffer_avx512;
poly1305_kernel poly1305_portable, poly1305_simd128, poly1305_avx2, poly1305_avx512, poly1305_neon;
