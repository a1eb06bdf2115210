/* Four numbers modulo 2^255 - 19 in limbs of 26 and 25 bits, with the bounds of portable/field25519.h.
 *
 * Define first: `quad` and `limb`; `columns`, which is four 64-bit sums; add_products, times19, narrow,
 * and carry_into(high, low, bits, wraps), which moves all but the low bits of one sum into another. */
#pragma once

#include "kernels/x25519.h"

enum { QUAD_LIMBS = 10 };

typedef struct {
  quad limbs[QUAD_LIMBS];
} elements;

static __attribute__((noinline)) KERNEL void multiply(elements *product, const elements *a, const elements *b) {
  columns sums[QUAD_LIMBS] = {0};
  quad folded[QUAD_LIMBS];
  UNROLL for (int j = 1; j < QUAD_LIMBS; j++)
    folded[j] = times19(b->limbs[j]);
  UNROLL for (int i = 0; i < QUAD_LIMBS; i++) {
    quad plain = a->limbs[i], doubled = plain + plain;
    UNROLL for (int k = 0; k < QUAD_LIMBS; k++) {
      int j = (k - i + QUAD_LIMBS) % QUAD_LIMBS;
      sums[k] = add_products(sums[k], i % 2 && j % 2 ? doubled : plain, i > k ? folded[j] : b->limbs[j]);
    }
  }

  /* Two chains of carries at once. Each ends one limb into the other's start. */
  UNROLL for (int i = 0; i < 6; i++) {
    int k = (i + 5) % QUAD_LIMBS;
    carry_into(&sums[i + 1], &sums[i], 26 - i % 2, false);
    carry_into(&sums[(k + 1) % QUAD_LIMBS], &sums[k], 26 - k % 2, k == 9);
  }
  UNROLL for (int k = 0; k < QUAD_LIMBS; k++)
    product->limbs[k] = narrow(sums[k]);
}

/* Products are carried already. */
VECTOR_INLINE void settle(elements *a) { (void)a; }

/* 2p */
VECTOR_INLINE quad bias(int i) { return (quad){0} + (limb)((2 << (26 - i % 2)) - (i == 0 ? 38 : 2)); }

VECTOR_INLINE void set_element(elements *a, int index, const field25519 value) {
  UNROLL for (int i = 0; i < QUAD_LIMBS; i++)
    a->limbs[i][index] = (limb)(i % 2 ? value[i / 2] >> 26 : value[i / 2] & 0x3ffffff);
}

VECTOR_INLINE void get_element(field25519 value, const elements *a, int index) {
  UNROLL for (int i = 0; i < 5; i++)
    value[i] = a->limbs[2 * i][index] + ((uint64_t)a->limbs[2 * i + 1][index] << 26);
}

#include "vector/x25519_ladder.h"
