#pragma once

#include "kernels/counted.h"
#include "kernels/poly1305.h"

/* ChaCha20 as a counted_kernel, in batches of the backend's width. Before it writes each, it does a whole batch's
 * bytes of the other work, or what is left of it. */
typedef void chacha_poly1305_kernel(const uint32_t input[16], uint8_t *out, const uint8_t *in, size_t blocks,
                                    poly1305_work *);

#ifdef __x86_64__
enum { CHACHA_MAX_WIDTH = 16 };
#else
enum { CHACHA_MAX_WIDTH = 4 };
#endif

/* A batch of blocks, each with an input of its own and 64 bytes to XOR in place. */
typedef struct {
  _Alignas(4 * CHACHA_MAX_WIDTH) uint32_t words[16][CHACHA_MAX_WIDTH];
  uint8_t *data[CHACHA_MAX_WIDTH];
} chacha_multi_buffer_blocks;

/* ChaCha20 on as many of them as the backend's width. */
typedef void chacha_multi_buffer_kernel(const chacha_multi_buffer_blocks *);

/* The first and last rows after the rounds, with no feed-forward. `subkey` may lie inside `input`. */
typedef void hchacha20_kernel(uint32_t subkey[8], const uint32_t input[16]);

counted_kernel chacha_portable, chacha_simd128, chacha20_compact_simd128, chacha_avx2, chacha_avx512, chacha_neon;
chacha_poly1305_kernel chacha_poly1305_simd128, chacha_poly1305_avx2;
chacha_multi_buffer_kernel chacha_multi_buffer_portable, chacha_multi_buffer_simd128, chacha_multi_buffer_avx2,
    chacha_multi_buffer_avx512, chacha_multi_buffer_neon;
hchacha20_kernel hchacha20_portable, hchacha20_compact_simd128;
