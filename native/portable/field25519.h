/* Numbers modulo p = 2^255 - 19. A machine with a 128-bit product has five limbs of 51 bits; any other
 * has ten, of 26 and 25 bits in turn.
 *
 * A product comes out "carried": each limb is within its width, or a little over for limb 1. A sum or
 * difference of carried numbers is under three times that, and may be multiplied: 19 times such a
 * limb still fits a limb, and a column stays under 2^114 or 2^63. */
#pragma once

#include "kernels/x25519.h"

#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
enum { FIELD_LIMBS = 5 };
typedef uint64_t limb;
__extension__ typedef unsigned __int128 column;
#elif defined(__wasm__)
/* Engines do not see that the top halves are zero, and would widen each limb at every use. */
enum { FIELD_LIMBS = 10 };
typedef uint64_t limb, column;
#else
enum { FIELD_LIMBS = 10 };
typedef uint32_t limb;
typedef uint64_t column;
#endif

typedef struct {
  limb limbs[FIELD_LIMBS];
} element;

INLINE int limb_bits(int i) { return FIELD_LIMBS == 5 ? 51 : 26 - i % 2; }
INLINE limb limb_mask(int i) { return (limb)((UINT64_C(1) << limb_bits(i)) - 1); }

/* Two limbs that were both rounded up to a whole bit have a product that lies one bit above its column. */
INLINE limb overshoot(int i, int j) { return FIELD_LIMBS == 10 && i % 2 && j % 2 ? 2 : 1; }

INLINE void field_add(element *sum, const element *a, const element *b) {
  UNROLL for (int i = 0; i < FIELD_LIMBS; i++)
    sum->limbs[i] = a->limbs[i] + b->limbs[i];
}

/* Adds 2p, so that no limb goes below zero. */
INLINE void field_subtract(element *difference, const element *a, const element *b) {
  UNROLL for (int i = 0; i < FIELD_LIMBS; i++)
    difference->limbs[i] = a->limbs[i] + 2 * (limb_mask(i) - (i == 0 ? 18 : 0)) - b->limbs[i];
}

/* Puts down one column with the carry from those before, and returns its own carry. */
INLINE uint64_t settle_column(limb *limbs, int k, column sum) {
  limbs[k] = (limb)sum & limb_mask(k);
  return (uint64_t)(sum >> limb_bits(k));
}

/* The top column holds no multiple of 19, so its carry is under 2^58, and 19 times that fits. */
INLINE void wrap_carry(element *result, limb *limbs, uint64_t carry) {
  uint64_t first = limbs[0] + 19 * carry;
  limbs[0] = (limb)first & limb_mask(0);
  limbs[1] += (limb)(first >> limb_bits(0));
  UNROLL for (int i = 0; i < FIELD_LIMBS; i++)
    result->limbs[i] = limbs[i];
}

INLINE void field_multiply_inline(element *product, const element *a, const element *b) {
  limb limbs[FIELD_LIMBS];
  uint64_t carry = 0;
  UNROLL for (int k = 0; k < FIELD_LIMBS; k++) {
    column sum = 0;
    UNROLL for (int i = 0; i < FIELD_LIMBS; i++) {
      int j = (k - i + FIELD_LIMBS) % FIELD_LIMBS;
      sum += (column)(limb)(a->limbs[i] * overshoot(i, j)) * (limb)(b->limbs[j] * (i > k ? 19 : 1));
    }
    carry = settle_column(limbs, k, sum + carry);
  }
  wrap_carry(product, limbs, carry);
}

INLINE void field_square_inline(element *square, const element *a) {
  limb limbs[FIELD_LIMBS];
  uint64_t carry = 0;
  UNROLL for (int k = 0; k < FIELD_LIMBS; k++) {
    column sum = 0;
    UNROLL for (int i = 0; i < FIELD_LIMBS; i++) {
      int j = (k - i + FIELD_LIMBS) % FIELD_LIMBS;
      if (i <= j)
        sum += (column)(limb)(a->limbs[i] * overshoot(i, j) * (i < j ? 2 : 1)) * (limb)(a->limbs[j] * (i > k ? 19 : 1));
    }
    carry = settle_column(limbs, k, sum + carry);
  }
  wrap_carry(square, limbs, carry);
}

/* a * factor + addend, for a factor below 2^17. */
INLINE void field_scale_add(element *result, const element *a, uint32_t factor, const element *addend) {
  limb limbs[FIELD_LIMBS];
  uint64_t carry = 0;
  UNROLL for (int k = 0; k < FIELD_LIMBS; k++)
    carry = settle_column(limbs, k, (column)a->limbs[k] * factor + addend->limbs[k] + carry);
  wrap_carry(result, limbs, carry);
}

INLINE element field_from_wide(const field25519 wide) {
  element a;
  UNROLL for (int i = 0; i < FIELD_LIMBS; i++) {
    a.limbs[i] = (limb)(FIELD_LIMBS == 5 ? wide[i % 5] : i % 2 ? wide[i / 2] >> 26 : wide[i / 2] & limb_mask(0));
  }
  return a;
}

INLINE void field_to_wide(field25519 wide, const element *a) {
  UNROLL for (int i = 0; i < 5; i++) {
    wide[i] = FIELD_LIMBS == 5 ? a->limbs[i]
                               : a->limbs[2 * i % FIELD_LIMBS] + ((uint64_t)a->limbs[(2 * i + 1) % FIELD_LIMBS] << 26);
  }
}
