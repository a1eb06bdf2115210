#include "avx512/vector.h"

#include "avx512/logic.h"

#define word_xor3(a, b, c) ((word)LOGIC512((vec)(a), (vec)(b), (vec)(c), A ^ B ^ C))
#define word_chi(a, b, c) ((word)LOGIC512((vec)(a), (vec)(b), (vec)(c), A ^ (~B & C)))
#include "vector/keccak.h"

KERNEL void keccak_x8_avx512(uint64_t *states, const uint8_t *const inputs[], size_t blocks, size_t rate) {
  keccak_absorb(states, inputs, blocks, rate, STATES);
}
