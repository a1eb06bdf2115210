/* h = (h + block) * r modulo 2^130 - 5 (RFC 8439, 2.5.1), in the widest words that the machine multiplies well.
 * Each version has the type `poly1305_registers`, and `poly1305_load`, `poly1305_step` and `poly1305_store`. */
#pragma once

/* wasm has the 128-bit type but no instruction for it. Its build without SIMD becomes JavaScript, where a 64-bit
 * factor is costly. */
#if defined(__wasm_simd128__)
#include "portable/poly1305_words32.h"
#elif defined(__SIZEOF_INT128__) && !defined(__wasm__)
#include "portable/poly1305_words64.h"
#else
#include "portable/poly1305_limbs.h"

typedef struct {
  limbs h, r;
} poly1305_registers;

INLINE poly1305_registers poly1305_load(const poly1305_sum *sum) {
  return (poly1305_registers){limbs_from_words(sum->h[0], sum->h[1], sum->h[2]),
                              limbs_from_words(sum->r[0], sum->r[1], 0)};
}

INLINE void poly1305_step(poly1305_registers *p, const uint8_t in[16]) {
  limbs block = limbs_from_words(load64(in), load64(in + 8), 1);
  UNROLL for (int i = 0; i < 5; i++)
    p->h.limb[i] += block.limb[i];
  p->h = limbs_multiply(p->h, p->r);
}

INLINE void poly1305_store(poly1305_sum *sum, const poly1305_registers *p) { limbs_to_words(sum->h, p->h); }

#endif
