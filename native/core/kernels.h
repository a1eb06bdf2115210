/* What a backend may supply. A kernel takes whole blocks at any alignment, in place or apart, and
 * need not wipe its locals: the binding wipes the stack. */
#pragma once

#include "core/bytes.h"

/* XORs 64-byte blocks of keystream. Word 12 of `input` counts them and does not wrap within a call. */
typedef void chacha_kernel(const uint32_t input[16], unsigned rounds, uint8_t *out, const uint8_t *in, size_t blocks);

/* Little-endian 64-bit words. Between calls h is reduced only so far that h[2] < 8. */
typedef struct {
  uint64_t r[2];
  uint64_t h[3];
} poly1305_sum;

/* Adds full 16-byte blocks, each with its 2^128 bit. */
typedef void poly1305_kernel(poly1305_sum *, const uint8_t *in, size_t blocks);

typedef struct {
  chacha_kernel *chacha;
  poly1305_kernel *poly1305;
} kernels;

extern const kernels linked_kernels;

chacha_kernel chacha_portable, chacha_simd128, chacha_avx2, chacha_avx512, chacha_neon;
poly1305_kernel poly1305_portable, poly1305_simd128, poly1305_avx2, poly1305_avx512, poly1305_neon;

/* Kernels that no backend improves on. */
void hchacha20_portable(uint32_t subkey[8], const uint32_t input[16]);
void sha512_portable(uint64_t hash[8], const uint8_t *in, size_t blocks);
