/* SNOW-V with both shift registers in 256-bit vectors: A in the low lane and B in the high one.
 * The including file supplies vector.h, and and in its own instructions xor3, xor_masked, and taps: cells
 * 1 to 8 of A, and 3 to 10 of B. */
#pragma once

#include "kernels/snow_v.h"

typedef struct {
  vec low, high, low_swapped;
  __m128i r1, r2, r3_and_t2; /* R3 is only ever used XORed with T2, so T2 goes in as its round key */
} registers;

VECTOR_INLINE vec for_a_and_b(uint16_t a, uint16_t b) {
  return _mm256_setr_m128i(_mm_set1_epi16((short)a), _mm_set1_epi16((short)b));
}

VECTOR_INLINE vec swap_lanes(vec x) { return _mm256_permute4x64_epi64(x, 0x4e); }

/* Returns R1 + T1; the keystream is that XOR the R2 from before the step. */
VECTOR_INLINE __m128i step(registers *s) {
  vec high_swapped = swap_lanes(s->high);
  __m128i r1_and_t1 = _mm_add_epi32(s->r1, _mm256_castsi256_si128(high_swapped));

  vec times_x =
      xor_masked(_mm256_add_epi16(s->low, s->low), _mm256_srai_epi16(s->low, 15), for_a_and_b(0x990f, 0xc963));
  /* Moving the lost bit to the top makes a cell zero or negative, and the sign instruction then gives 0 or -c. */
  vec reduction = _mm256_sign_epi16(for_a_and_b(0x10000 - 0xcc87, 0x10000 - 0xe4b1), _mm256_slli_epi16(s->high, 15));
  vec early = xor3(times_x, s->low_swapped, _mm256_srli_epi16(s->high, 1));
  PIN(early);
  vec fresh = xor3(early, reduction, taps(s->low, s->high));
  s->low = s->high, s->low_swapped = high_swapped, s->high = fresh;

  __m128i sum = _mm_add_epi32(s->r2, s->r3_and_t2);
  s->r3_and_t2 = _mm_aesenc_si128(s->r2, _mm256_castsi256_si128(s->low));
  s->r2 = _mm_aesenc_si128(s->r1, _mm_setzero_si128());
  s->r1 = _mm_shuffle_epi8(sum, _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15));
  return r1_and_t1;
}

VECTOR_INLINE __m128i load128(const void *in) { return _mm_loadu_si128(in); }

VECTOR_INLINE void store128(void *out, __m128i x) { _mm_storeu_si128(out, x); }

VECTOR_INLINE void snow_v_steps(snow_v_state *state, uint8_t *out, const uint8_t *in, size_t steps) {
  registers s = {vec_load(state->low), vec_load(state->high), swap_lanes(vec_load(state->low)),
                 load128(state->r1),   load128(state->r2),    _mm_xor_si128(load128(state->r3), load128(state->low))};
  if (out == NULL) {
    for (; steps > 0; steps--) {
      __m128i r2 = s.r2, z = _mm_xor_si128(step(&s), r2);
      s.high = vec_xor(s.high, _mm256_zextsi128_si256(z));
    }
  } else {
    _Pragma("GCC unroll 4") for (size_t at = 0; at < 16 * steps; at += 16) {
      __m128i r2 = s.r2;
      store128(out + at, _mm_xor_si128(_mm_xor_si128(step(&s), r2), load128(in + at)));
    }
  }
  vec_store(state->low, s.low), vec_store(state->high, s.high);
  store128(state->r1, s.r1), store128(state->r2, s.r2);
  store128(state->r3, _mm_xor_si128(s.r3_and_t2, _mm256_castsi256_si128(s.low)));
}
