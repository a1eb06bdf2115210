/* One SNOW-V or SNOW 5G generator in 128-bit vectors. Include a vector.h and an aes_round first. */
#pragma once

#include "vector/snow_v_step.h"

VECTOR_INLINE void snow_steps(snow_variant variant, snow_v_state *state, uint8_t *out, const uint8_t *in,
                              size_t steps) {
  generators g = {vec_load(state->low[0]), vec_load(state->high[0]), vec_load(state->low[1]), vec_load(state->high[1]),
                  vec_load(state->r1),     vec_load(state->r2),      vec_load(state->r3)};
  g.r3_and_t2 = vec_xor(g.r3_and_t2, t2_of(variant, &g));
  for (size_t at = 0; at < 16 * steps; at += 16) {
    vec z = snow_step(variant, &g);
    if (out != NULL) {
      vec_store(out + at, vec_xor(vec_load(in + at), z));
    } else {
      feed_back(variant, &g, z);
    }
  }
  vec_store(state->low[0], g.a_low), vec_store(state->high[0], g.a_high);
  vec_store(state->low[1], g.b_low), vec_store(state->high[1], g.b_high);
  vec_store(state->r1, g.r1), vec_store(state->r2, g.r2),
      vec_store(state->r3, vec_xor(g.r3_and_t2, t2_of(variant, &g)));
}
