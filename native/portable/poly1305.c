/* h = (h + block) * r modulo 2^130 - 5, one block at a time (RFC 8439, 2.5.1). */
#include "kernels/poly1305.h"

/* wasm has the 128-bit type but no instruction for it. */
#if defined(__SIZEOF_INT128__) && !defined(__wasm__)

__extension__ typedef unsigned __int128 wide;

/* Returns the carry. 64-bit targets take it from a flag or a compare instruction, not a branch. */
INLINE uint64_t add_to(uint64_t *word, uint64_t addend) {
  *word += addend;
  return *word < addend;
}

void poly1305_portable(poly1305_sum *sum, const uint8_t *in, size_t blocks) {
  uint64_t r0 = sum->r[0], r1 = sum->r[1], h0 = sum->h[0], h1 = sum->h[1], h2 = sum->h[2];
  /* Clamping makes r1 a multiple of 4, so r1 * 2^128 = 5 * r1 / 4 exactly. */
  uint64_t r1_folded = r1 + (r1 >> 2);

  for (; blocks > 0; blocks--, in += 16) {
    uint64_t carry = add_to(&h0, load64(in));
    h2 += 1 + add_to(&h1, load64(in + 8));
    h2 += add_to(&h1, carry);

    /* r0 and r1 are below 2^60 and h2 below 10. So the addend to h1 is under 14 * 2^60, `top` is
     * under 12 * 2^60, and 5/4 of it fits a word. */
    wide low = (wide)h0 * r0 + (wide)h1 * r1_folded;
    wide high = (wide)h0 * r1 + (wide)h1 * r0;
    h0 = (uint64_t)low, h1 = (uint64_t)high;
    uint64_t top = h2 * r0 + (uint64_t)(high >> 64) + add_to(&h1, h2 * r1_folded + (uint64_t)(low >> 64));

    h2 = (top & 3) + add_to(&h1, add_to(&h0, (top & ~UINT64_C(3)) + (top >> 2)));
  }
  sum->h[0] = h0, sum->h[1] = h1, sum->h[2] = h2;
}

#else

#include "portable/poly1305_limbs.h"

void poly1305_portable(poly1305_sum *sum, const uint8_t *in, size_t blocks) {
  limbs r = limbs_from_words(sum->r[0], sum->r[1], 0);
  limbs h = limbs_from_words(sum->h[0], sum->h[1], sum->h[2]);
  for (; blocks > 0; blocks--, in += 16) {
    limbs block = limbs_from_words(load64(in), load64(in + 8), 1);
    UNROLL for (int i = 0; i < 5; i++)
      h.limb[i] += block.limb[i];
    h = limbs_multiply(h, r);
  }
  limbs_to_words(sum->h, h);
}

#endif
