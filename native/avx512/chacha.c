#include "avx512/vector.h"

#include "vector/chacha.h"

KERNEL void chacha_avx512(const uint32_t input[16], unsigned rounds, uint8_t *out, const uint8_t *in, size_t blocks) {
  chacha_vectors(input, input[12], rounds, out, in, blocks);
}
