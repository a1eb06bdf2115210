/* SNOW-V with a generator in each lane of VAES's vectors. WIDE(name) is an intrinsic at their width, and NAMED(name)
 * a kernel's name. */
#pragma once

#define vec_slide(low, high, n) WIDE(alignr_epi8)(high, low, n)

VECTOR_INLINE vec aes_round(vec block, vec round_key) { return WIDE(aesenc_epi128)(block, round_key); }

#include "vector/snow_v_step.h"

VECTOR_INLINE generators load_generators(const snow_v_lanes_state *state) {
  const uint8_t (*v)[16 * SNOW_V_MAX_LANES] = state->vectors;
  return (generators){vec_load(v[0]), vec_load(v[1]), vec_load(v[2]), vec_load(v[3]),
                      vec_load(v[4]), vec_load(v[5]), vec_load(v[6])};
}

VECTOR_INLINE void store_generators(snow_v_lanes_state *state, generators g) {
  const vec all[] = {g.a_low, g.a_high, g.b_low, g.b_high, g.r1, g.r2, g.r3_and_t2};
  UNROLL for (int i = 0; i < 7; i++)
    vec_store(state->vectors[i], all[i]);
}

KERNEL void NAMED(snow_v_start_lanes)(snow_v_lanes_state *state, const uint8_t key[32],
                                      const uint8_t first_cells_of_b[16], const uint8_t *const nonces[]) {
  generators g = {.a_low = vec_load_lanes(nonces),
                  .a_high = vec_broadcast128(key),
                  .b_low = vec_broadcast128(first_cells_of_b),
                  .b_high = vec_broadcast128(key + 16),
                  .r3_and_t2 = vec_load_lanes(nonces)};
  UNROLL for (int step = 0; step < 16; step++) {
    feed_back(SNOW_V, &g, snow_step(SNOW_V, &g));
    if (step >= 14) g.r1 = vec_xor(g.r1, vec_broadcast128(key + 16 * (step - 14)));
  }
  store_generators(state, g);
}

KERNEL void NAMED(snow_v_lanes)(snow_v_lanes_state *state, const snow_v_span spans[]) {
  generators g = load_generators(state);
  uint8_t thrown_away[16] = {0};
  /* Each turn runs until the next lane ends. */
  for (size_t done = 0, end;; done = end) {
    uint8_t *next[LANES];
    size_t strides[LANES];
    end = SIZE_MAX;
    UNROLL for (int lane = 0; lane < LANES; lane++) {
      bool is_busy = spans[lane].steps > done;
      next[lane] = is_busy ? spans[lane].bytes + 16 * done : thrown_away;
      strides[lane] = is_busy ? 16 : 0;
      if (is_busy) end = smaller(end, spans[lane].steps);
    }
    if (end == SIZE_MAX) break;
    _Pragma("GCC unroll 2") for (size_t step = done; step < end; step++) {
      vec_store_lanes(next, vec_xor(vec_load_lanes((const uint8_t *const *)next), snow_step(SNOW_V, &g)));
      UNROLL for (int lane = 0; lane < LANES; lane++)
        next[lane] += strides[lane];
    }
  }
  store_generators(state, g);
}
