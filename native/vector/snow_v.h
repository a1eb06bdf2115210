/* SNOW-V in 128-bit vectors, eight ticks at a time. Include a vector.h and an aes_round first. */
#pragma once

#include "kernels/snow_v.h"

typedef uint16_t cells __attribute__((vector_size(16)));
typedef int16_t signed_cells __attribute__((vector_size(16)));

/* times_x(low) + over_x(high), each with its own reduction. */
INLINE vec feedback(vec low, uint16_t times_reduction, vec high, uint16_t over_reduction) {
  cells top_bit = (cells)((signed_cells)low >> 15), bottom_bit = (cells)((signed_cells)((cells)high << 15) >> 15);
  return (vec)(((cells)low + (cells)low) ^ (top_bit & times_reduction) ^ (cells)high >> 1 ^
               (bottom_bit & over_reduction));
}

VECTOR_INLINE void snow_v_steps(snow_v_state *state, uint8_t *out, const uint8_t *in, size_t steps) {
  vec a_low = vec_load(state->low[0]), a_high = vec_load(state->high[0]);
  vec b_low = vec_load(state->low[1]), b_high = vec_load(state->high[1]);
  /* R3 is only ever used XORed with T2, so T2 goes in as the round key that makes it. */
  vec r1 = vec_load(state->r1), r2 = vec_load(state->r2), r3_and_t2 = vec_xor(vec_load(state->r3), a_low);

  for (size_t at = 0; at < 16 * steps; at += 16) {
    vec z = vec_xor(vec_add32(r1, b_high), r2);
    vec a_new = vec_xor(vec_xor(b_low, vec_slide(a_low, a_high, 2)), feedback(a_low, 0x990f, a_high, 0xcc87));
    vec b_new = vec_xor(vec_xor(a_low, vec_slide(b_low, b_high, 6)), feedback(b_low, 0xc963, b_high, 0xe4b1));
    if (out != NULL) {
      vec_store(out + at, vec_xor(vec_load(in + at), z));
    } else {
      a_new = vec_xor(a_new, z);
    }
    a_low = a_high, a_high = a_new, b_low = b_high, b_high = b_new;

    vec sum = vec_add32(r2, r3_and_t2);
    r3_and_t2 = aes_round(r2, a_low);
    r2 = aes_round(r1, vec_splat32(0));
    r1 = vec_pick_bytes(sum, VEC_BYTES(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15));
  }

  vec_store(state->low[0], a_low), vec_store(state->high[0], a_high);
  vec_store(state->low[1], b_low), vec_store(state->high[1], b_high);
  vec_store(state->r1, r1), vec_store(state->r2, r2), vec_store(state->r3, vec_xor(r3_and_t2, a_low));
}
