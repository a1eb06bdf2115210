/* Poly1305 in 64-bit words, for a machine with a 128-bit product. */
#pragma once

#include "kernels/poly1305.h"

__extension__ typedef unsigned __int128 wide;

typedef struct {
  uint64_t h0, h1, h2, r0, r1, r1_folded;
} poly1305_registers;

INLINE poly1305_registers poly1305_load(const poly1305_sum *sum) {
  /* Clamping makes r1 a multiple of 4, so r1 * 2^128 = 5 * r1 / 4 exactly. */
  return (poly1305_registers){sum->h[0], sum->h[1], sum->h[2], sum->r[0], sum->r[1], sum->r[1] + (sum->r[1] >> 2)};
}

/* Returns the carry. 64-bit targets take it from a flag or a compare instruction, not a branch. */
INLINE uint64_t add_to(uint64_t *word, uint64_t addend) {
  *word += addend;
  return *word < addend;
}

INLINE void poly1305_step(poly1305_registers *p, const uint8_t in[16]) {
  uint64_t h0 = p->h0, h1 = p->h1, h2 = p->h2, carry = add_to(&h0, load64(in));
  h2 += 1 + add_to(&h1, load64(in + 8));
  h2 += add_to(&h1, carry);

  /* r0 and r1 are below 2^60 and h2 below 10. So the addend to h1 is under 14 * 2^60, `top` is
   * under 12 * 2^60, and 5/4 of it fits a word. */
  wide low = (wide)h0 * p->r0 + (wide)h1 * p->r1_folded;
  wide high = (wide)h0 * p->r1 + (wide)h1 * p->r0;
  h0 = (uint64_t)low, h1 = (uint64_t)high;
  uint64_t top = h2 * p->r0 + (uint64_t)(high >> 64) + add_to(&h1, h2 * p->r1_folded + (uint64_t)(low >> 64));

  p->h2 = (top & 3) + add_to(&h1, add_to(&h0, (top & ~UINT64_C(3)) + (top >> 2)));
  p->h0 = h0, p->h1 = h1;
}

INLINE void poly1305_store(poly1305_sum *sum, const poly1305_registers *p) {
  sum->h[0] = p->h0, sum->h[1] = p->h1, sum->h[2] = p->h2;
}
