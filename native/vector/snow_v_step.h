/* One step of SNOW-V or SNOW 5G, which is eight ticks, with a generator in each lane. Include a vector.h first, and
 * supply aes_round and vec_slide. */
#pragma once

#include "kernels/snow_v.h"

VECTOR_INLINE vec aes_round(vec block, vec round_key);

typedef uint16_t cells __attribute__((vector_size(16 * LANES)));
typedef int16_t signed_cells __attribute__((vector_size(16 * LANES)));

typedef struct {
  vec a_low, a_high, b_low, b_high;
  vec r1, r2, r3_and_t2; /* R3 is only ever used XORed with T2, so T2 goes in as the round key that makes it */
} generators;

VECTOR_INLINE vec times_x(vec x, uint16_t reduction) {
  return (vec)(((cells)x + (cells)x) ^ ((cells)((signed_cells)x >> 15) & reduction));
}

VECTOR_INLINE vec over_x(vec x, uint16_t reduction) {
  return (vec)((cells)x >> 1 ^ ((cells)((signed_cells)((cells)x << 15) >> 15) & reduction));
}

VECTOR_INLINE vec snow_add(snow_variant variant, vec a, vec b) {
  return variant == SNOW_5G ? (vec)((cells)a + (cells)b) : vec_add32(a, b);
}

VECTOR_INLINE vec t2_of(snow_variant variant, const generators *g) { return variant == SNOW_5G ? g->a_high : g->a_low; }

VECTOR_INLINE void tick_eight_times(snow_variant variant, generators *g) {
  vec a, b;
  if (variant == SNOW_5G) {
    a = vec_xor(vec_xor(g->b_low, times_x(g->a_low, 0x4a6d)), vec_slide(g->a_low, g->a_high, 14));
    b = vec_xor(vec_xor(g->a_low, times_x(g->b_low, 0xcc87)), g->b_high);
  } else {
    a = vec_xor(vec_xor(g->b_low, vec_slide(g->a_low, g->a_high, 2)),
                vec_xor(times_x(g->a_low, 0x990f), over_x(g->a_high, 0xcc87)));
    b = vec_xor(vec_xor(g->a_low, vec_slide(g->b_low, g->b_high, 6)),
                vec_xor(times_x(g->b_low, 0xc963), over_x(g->b_high, 0xe4b1)));
  }
  g->a_low = g->a_high, g->a_high = a, g->b_low = g->b_high, g->b_high = b;
}

/* Returns the keystream. */
VECTOR_INLINE vec snow_step(snow_variant variant, generators *g) {
  vec z = vec_xor(snow_add(variant, g->r1, g->b_high), g->r2);
  tick_eight_times(variant, g);

  vec sum = snow_add(variant, g->r2, g->r3_and_t2);
  g->r3_and_t2 = aes_round(g->r2, t2_of(variant, g));
  g->r2 = aes_round(g->r1, vec_splat32(0));
  g->r1 = vec_pick_bytes(sum, vec_set_lanes((const uint32_t[]){0x0c080400, 0x0d090501, 0x0e0a0602, 0x0f0b0703}));
  return z;
}

/* During the set-up, a step's output goes back into the high half of A, which is also SNOW 5G's T2. */
VECTOR_INLINE void feed_back(snow_variant variant, generators *g, vec z) {
  g->a_high = vec_xor(g->a_high, z);
  if (variant == SNOW_5G) g->r3_and_t2 = vec_xor(g->r3_and_t2, z);
}
