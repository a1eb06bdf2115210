/* One Keccak state on the integer units, with and-not and a rotation that keeps its source. AVX2 has neither
 * a rotation nor enough registers to help a single state. */
#define KERNEL __attribute__((target("bmi,bmi2")))
#define WORD_INLINE INLINE KERNEL
#include "portable/keccak_words.h"

KERNEL void keccak_bmi(uint64_t state[25], const uint8_t *in, size_t blocks, size_t rate) {
  keccak_absorb(state, &in, blocks, rate, 1);
}
