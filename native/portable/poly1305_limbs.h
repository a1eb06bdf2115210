/* Numbers modulo 2^130 - 5 as five 26-bit limbs, for machines whose widest product has 64 bits. */
#pragma once

#include "kernels/poly1305.h"

enum { LIMB_MASK = (1 << 26) - 1 };

typedef struct {
  uint32_t limb[5];
} limbs;

/* `top` counts units of 2^128 and is below 8, so the last limb is below 2^27. */
INLINE limbs limbs_from_words(uint64_t low, uint64_t high, uint64_t top) {
  return (limbs){{low & LIMB_MASK, low >> 26 & LIMB_MASK, (low >> 52 | high << 12) & LIMB_MASK, high >> 14 & LIMB_MASK,
                  (uint32_t)(high >> 40 | top << 24)}};
}

/* Takes carried limbs. */
INLINE void limbs_to_words(uint64_t words[3], limbs a) {
  uint64_t first = a.limb[0] + ((uint64_t)a.limb[1] << 26);
  uint64_t second = (first >> 32) + ((uint64_t)a.limb[2] << 20);
  uint64_t third = (second >> 32) + ((uint64_t)a.limb[3] << 14);
  uint64_t fourth = (third >> 32) + ((uint64_t)a.limb[4] << 8);
  words[0] = (uint32_t)first | second << 32;
  words[1] = (uint32_t)third | fourth << 32;
  words[2] = fourth >> 32;
}

/* Adds a * b to the column sums; 2^130 = 5 folds the high half down. With a's limbs below 2^28 and
 * b's below 2^26 + 2^15, each column grows by less than 2^59. */
INLINE void limbs_multiply_add(uint64_t sums[5], limbs a, limbs b) {
  UNROLL for (int column = 0; column < 5; column++) {
    UNROLL for (int i = 0; i < 5; i++) {
      uint32_t factor = i <= column ? b.limb[column - i] : 5 * b.limb[5 + column - i];
      sums[column] += (uint64_t)a.limb[i] * factor;
    }
  }
}

/* Takes sums below 2^64 - 2^39. Limb 1 comes out below 2^26 + 2^15, and the others below 2^26. */
INLINE limbs limbs_carry(const uint64_t sums[5]) {
  limbs result;
  uint64_t carry = 0;
  UNROLL for (int i = 0; i < 5; i++) {
    carry += sums[i];
    result.limb[i] = carry & LIMB_MASK;
    carry >>= 26;
  }
  carry = result.limb[0] + 5 * carry;
  result.limb[0] = carry & LIMB_MASK;
  result.limb[1] += (uint32_t)(carry >> 26);
  return result;
}

INLINE limbs limbs_multiply(limbs a, limbs b) {
  uint64_t sums[5] = {0};
  limbs_multiply_add(sums, a, b);
  return limbs_carry(sums);
}
