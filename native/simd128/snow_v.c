#include "simd128/vector.h"

#include "vector/aes_permute.h"
#include "vector/snow_v.h"

void snow_v_simd128(snow_v_state *state, uint8_t *out, const uint8_t *in, size_t steps) {
  snow_v_steps(state, out, in, steps);
}
