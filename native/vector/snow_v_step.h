/* One step of SNOW-V, which is eight ticks, with a generator in each lane. Include a vector.h first, and supply
 * aes_round and vec_slide. */
#pragma once

#include "kernels/snow_v.h"

VECTOR_INLINE vec aes_round(vec block, vec round_key);

typedef uint16_t cells __attribute__((vector_size(16 * LANES)));
typedef int16_t signed_cells __attribute__((vector_size(16 * LANES)));

typedef struct {
  vec a_low, a_high, b_low, b_high;
  vec r1, r2, r3_and_t2; /* R3 is only ever used XORed with T2, so T2 goes in as the round key that makes it */
} generators;

/* times_x(low) + over_x(high), each with its own reduction. */
VECTOR_INLINE vec feedback(vec low, uint16_t times_reduction, vec high, uint16_t over_reduction) {
  cells top_bit = (cells)((signed_cells)low >> 15), bottom_bit = (cells)((signed_cells)((cells)high << 15) >> 15);
  return (vec)(((cells)low + (cells)low) ^ (top_bit & times_reduction) ^ (cells)high >> 1 ^
               (bottom_bit & over_reduction));
}

/* Returns the keystream. During the set-up, the caller XORs that into `a_high`. */
VECTOR_INLINE vec snow_v_step(generators *g) {
  vec z = vec_xor(vec_add32(g->r1, g->b_high), g->r2);
  vec a_new =
      vec_xor(vec_xor(g->b_low, vec_slide(g->a_low, g->a_high, 2)), feedback(g->a_low, 0x990f, g->a_high, 0xcc87));
  vec b_new =
      vec_xor(vec_xor(g->a_low, vec_slide(g->b_low, g->b_high, 6)), feedback(g->b_low, 0xc963, g->b_high, 0xe4b1));
  g->a_low = g->a_high, g->a_high = a_new, g->b_low = g->b_high, g->b_high = b_new;

  vec sum = vec_add32(g->r2, g->r3_and_t2);
  g->r3_and_t2 = aes_round(g->r2, g->a_low);
  g->r2 = aes_round(g->r1, vec_splat32(0));
  g->r1 = vec_pick_bytes(sum, vec_set_lanes((const uint32_t[]){0x0c080400, 0x0d090501, 0x0e0a0602, 0x0f0b0703}));
  return z;
}
