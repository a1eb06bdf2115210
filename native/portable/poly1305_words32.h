/* Poly1305 in 32-bit words, for a machine with a 64-bit product: 20 products a block, and no chain of carries. */
#pragma once

#include "kernels/poly1305.h"

/* Between blocks h[0] is below 2.3 * 2^32, h[1] to h[3] are below 2^33, and h[4] is below 8. */
typedef struct {
  uint64_t h[5], r[4], r_folded[4];
} poly1305_registers;

INLINE poly1305_registers poly1305_load(const poly1305_sum *sum) {
  poly1305_registers p = {.h[4] = sum->h[2]};
  UNROLL for (int i = 0; i < 4; i++) {
    p.h[i] = load32((const uint8_t *)sum->h + 4 * i);
    p.r[i] = load32((const uint8_t *)sum->r + 4 * i);
    /* Clamping makes r[1] to r[3] multiples of 4, so that r[i] * 2^128 = 5 * r[i] / 4 exactly. */
    p.r_folded[i] = p.r[i] + (p.r[i] >> 2);
  }
  return p;
}

/* Each r[i] is below 2^28, so a column is below (3.3 + 3 * 3 * 5/4) * 2^60, and the fourth below 12.4 * 2^60.
 * That leaves `top` below 1.04 * 2^32: h[4] is at most 4 here, but for a first block, whose other words are smaller. */
INLINE void poly1305_step(poly1305_registers *p, const uint8_t in[16]) {
  uint64_t *h = p->h, columns[4] = {0};
  UNROLL for (int i = 0; i < 4; i++)
    h[i] += load32(in + 4 * i);
  h[4] += 1;
  UNROLL for (int column = 0; column < 4; column++) {
    UNROLL for (int i = 0; i < (column == 0 ? 4 : 5); i++)
      columns[column] += h[i] * (i <= column ? p->r[column - i] : p->r_folded[4 + column - i]);
  }
  uint64_t top = h[4] * p->r[0] + (columns[3] >> 32);
  h[4] = top & 3;
  UNROLL for (int i = 0; i < 4; i++)
    h[i] = (uint32_t)columns[i] + (i == 0 ? (top >> 2) * 5 : columns[i - 1] >> 32);
}

INLINE void poly1305_store(poly1305_sum *sum, const poly1305_registers *p) {
  uint64_t carry = 0;
  UNROLL for (int i = 0; i < 4; i++) {
    carry += p->h[i];
    store32((uint8_t *)sum->h + 4 * i, (uint32_t)carry);
    carry >>= 32;
  }
  sum->h[2] = p->h[4] + carry;
}
