#include "neon/vector.h"

#include "vector/salsa.h"

KERNEL void salsa_neon(const uint32_t input[16], unsigned rounds, uint8_t *out, const uint8_t *in, size_t blocks) {
  salsa_vectors(input, rounds, out, in, blocks);
}
