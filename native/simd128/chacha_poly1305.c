#include "simd128/vector.h"

#include "portable/poly1305_step.h"

#define mac_step poly1305_step
#include "vector/chacha_poly1305.h"

void chacha_poly1305_simd128(const uint32_t input[16], poly1305_sum *sum, uint8_t *out, const uint8_t *in,
                             size_t blocks, bool decrypting) {
  chacha_with_poly1305(input, sum, out, in, blocks, decrypting);
}
