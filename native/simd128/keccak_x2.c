#include "simd128/vector.h"

#include "vector/keccak.h"

KERNEL void keccak_x2_simd128(uint64_t *states, const uint8_t *const inputs[], size_t blocks, size_t rate) {
  keccak_absorb(states, inputs, blocks, rate, STATES);
}
