#pragma once

#include "kernels/counted.h"
#include "kernels/poly1305.h"

/* ChaCha20 as a counted_kernel, on whole batches of the backend's width, and Poly1305 of the ciphertext. When it
 * encrypts, it leaves the last batch out of the sum. */
typedef void chacha_poly1305_kernel(const uint32_t input[16], poly1305_sum *, uint8_t *out, const uint8_t *in,
                                    size_t blocks, bool decrypting);

counted_kernel chacha_portable, chacha_simd128, chacha_avx2, chacha_avx512, chacha_neon;
chacha_poly1305_kernel chacha_poly1305_simd128, chacha_poly1305_avx2;
void hchacha20_portable(uint32_t subkey[8], const uint32_t input[16]);
