#define FEATURES "avx2,aes"
#include "avx2/vector.h"

VECTOR_INLINE vec xor3(vec a, vec b, vec c) { return vec_xor(vec_xor(a, b), c); }
VECTOR_INLINE vec xor_masked(vec a, vec mask, vec b) { return vec_xor(a, vec_and(mask, b)); }

VECTOR_INLINE vec taps(vec low, vec high) {
  return _mm256_blend_epi32(_mm256_alignr_epi8(high, low, 2), _mm256_alignr_epi8(high, low, 6), 0xf0);
}

#include "avx2/snow_v.h"

KERNEL void snow_v_avx2(snow_v_state *state, uint8_t *out, const uint8_t *in, size_t steps) {
  snow_v_steps(state, out, in, steps);
}
