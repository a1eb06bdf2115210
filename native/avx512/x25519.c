/* Four numbers modulo 2^255 - 19 in limbs of 51 bits, with IFMA's 52-bit products. */
#define MORE_FEATURES ",avx512ifma"
#include "avx512/vector.h"

#include "kernels/x25519.h"

enum { QUAD_LIMBS = 5 };

typedef uint64_t limb;
typedef limb quad __attribute__((vector_size(32)));

typedef struct {
  quad limbs[QUAD_LIMBS];
} elements;

#define LIMB_MASK ((UINT64_C(1) << 51) - 1)

VECTOR_INLINE quad add_low_product(quad sum, quad a, quad b) {
  return (quad)_mm256_madd52lo_epu64((__m256i)sum, (__m256i)a, (__m256i)b);
}

VECTOR_INLINE quad add_high_product(quad sum, quad a, quad b) {
  return (quad)_mm256_madd52hi_epu64((__m256i)sum, (__m256i)a, (__m256i)b);
}

/* Takes settled limbs, below 2^51 + 2^18. A column is under 8 * 2^52 before folding, and a limb of
 * the product under 2^60 after it. The carry is left to `settle`, so that one serves the next sum too. */
VECTOR_INLINE void multiply(elements *product, const elements *a, const elements *b) {
  quad low[10] = {0}, high[10] = {0};
  UNROLL for (int i = 0; i < 5; i++) {
    UNROLL for (int j = 0; j < 5; j++) {
      low[i + j] = add_low_product(low[i + j], a->limbs[i], b->limbs[j]);
      high[i + j + 1] = add_high_product(high[i + j + 1], a->limbs[i], b->limbs[j]);
    }
  }
  /* The high half starts at bit 52, one above its column. */
  UNROLL for (int k = 0; k < 5; k++) {
    quad upper = low[k + 5] + high[k + 5] + high[k + 5];
    product->limbs[k] = low[k] + upper + ((high[k] + upper) << 1) + (upper << 4);
  }
}

/* Carries all five limbs at once. */
VECTOR_INLINE void settle(elements *a) {
  elements before = *a;
  a->limbs[0] = add_low_product(before.limbs[0] & LIMB_MASK, before.limbs[4] >> 51, (quad){19, 19, 19, 19});
  UNROLL for (int i = 1; i < 5; i++)
    a->limbs[i] = (before.limbs[i] & LIMB_MASK) + (before.limbs[i - 1] >> 51);
}

/* 1024p */
VECTOR_INLINE quad bias(int i) { return (quad){0} + ((LIMB_MASK - (i == 0 ? 18 : 0)) << 10); }

VECTOR_INLINE void set_element(elements *a, int index, const field25519 value) {
  UNROLL for (int i = 0; i < 5; i++)
    a->limbs[i][index] = value[i];
}

VECTOR_INLINE void get_element(field25519 value, const elements *a, int index) {
  UNROLL for (int i = 0; i < 5; i++)
    value[i] = a->limbs[i][index];
}

#include "vector/x25519_ladder.h"

KERNEL void x25519_ladder_ifma(field25519 x, field25519 z, const uint8_t scalar[32], const field25519 u) {
  ladder_by_fours(x, z, scalar, u);
}
