/* The Montgomery ladder with four field multiplications side by side: three such products make a step.
 *
 * Define first: the vector type `quad`, of four limbs of type `limb`; `elements`, with QUAD_LIMBS of
 * them; multiply; settle, which makes a sum or difference of products fit to be multiplied; bias, a
 * multiple of p above any product; and set_element and get_element. */
#pragma once

#include "core/secret.h"

#ifdef __clang__
#define PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define PICK(a, b, ...) __builtin_shuffle(a, b, (quad){__VA_ARGS__})
#endif

#define EACH_LIMB UNROLL for (int i = 0; i < QUAD_LIMBS; i++)

VECTOR_INLINE void ladder_by_fours(field25519 x, field25519 z, const uint8_t scalar[32], const field25519 u) {
  elements points = {0}, constants = {0}, left, right, products;
  points.limbs[0] = (quad){1, 0, 0, 1};
  set_element(&points, 2, u);
  constants.limbs[0] = (quad){0, 121666, 1, 0};
  set_element(&constants, 3, u);

  /* In RFC 7748's names, `points` is (x2, z2, x3, z3). */
  for (int t = 254; t >= 0; t--) {
    const quad zero = {0}, swap = zero + (limb)mask64(ladder_swap(scalar, t));
    EACH_LIMB {
      quad p = points.limbs[i], turned = PICK(p, p, 1, 0, 3, 2);
      left.limbs[i] = turned + PICK(p, bias(i) - p, 0, 5, 2, 7);
    }
    settle(&left);
    EACH_LIMB {
      quad abcd = left.limbs[i];
      left.limbs[i] = abcd ^= swap & (abcd ^ PICK(abcd, abcd, 2, 3, 0, 1));
      right.limbs[i] = PICK(abcd, abcd, 0, 1, 1, 0);
    }
    multiply(&products, &left, &right); /* (AA, BB, CB, DA) */

    EACH_LIMB {
      quad p = products.limbs[i], turned = PICK(p, p, 1, 0, 3, 2);
      left.limbs[i] = PICK(turned, zero, 4, 1, 2, 3) + PICK(p, bias(i) - p, 0, 5, 2, 7);
    }
    settle(&left); /* (AA, E, DA + CB, DA - CB) */
    multiply(&right, &left, &constants);
    EACH_LIMB right.limbs[i] += PICK(PICK(products.limbs[i], zero, 1, 1, 2, 3), zero, 0, 1, 6, 7);
    settle(&right); /* (BB, BB + 121666 E, DA + CB, x1 (DA - CB)) */
    multiply(&points, &left, &right);
  }
  settle(&points);
  get_element(x, &points, 0);
  get_element(z, &points, 1);
}
