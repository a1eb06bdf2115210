/* SNOW-V is serial, so wider vectors do not help; AVX-512's three-input logic and masks do. */
#define FEATURES "avx512f,avx512vl,avx512bw,aes"
#include "avx2/vector.h"

#include "avx512/logic.h"

VECTOR_INLINE vec xor3(vec a, vec b, vec c) { return LOGIC256(a, b, c, A ^ B ^ C); }
VECTOR_INLINE vec xor_masked(vec a, vec mask, vec b) { return LOGIC256(a, mask, b, A ^ (B & C)); }

VECTOR_INLINE vec taps(vec low, vec high) {
  return _mm256_mask_alignr_epi8(_mm256_alignr_epi8(high, low, 2), 0xffff0000, high, low, 6);
}

#include "avx2/snow_v.h"

KERNEL void snow_v_avx512(snow_v_state *state, uint8_t *out, const uint8_t *in, size_t steps) {
  snow_v_steps(state, out, in, steps);
}
