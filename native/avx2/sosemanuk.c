/* SOSEMANUK's register in AVX2: the low lane multiplies while the high lane divides. */
#define FEATURES "avx2,bmi,bmi2"
#include "avx2/vector.h"

#include "vector/sosemanuk.h"
#include "vector/sosemanuk_planes.h"

VECTOR_INLINE void extend_register(uint32_t *s) {
  vec both[4];
  __m128i planes[4];
  UNROLL for (int i = 0; i < 4; i++)
    both[i] = _mm256_loadu2_m128i((const void *)(s + 12 + 4 * i), (const void *)(s + 4 * i));
  scale_into_planes(both, MULTIPLY);
  UNROLL for (int i = 0; i < 4; i++)
    planes[i] = _mm256_castsi256_si128(both[i]) ^ _mm256_extracti128_si256(both[3 - i], 1);

  __m128i even[2] = {_mm_unpacklo_epi8(planes[0], planes[2]), _mm_unpackhi_epi8(planes[0], planes[2])};
  __m128i odd[2] = {_mm_unpacklo_epi8(planes[1], planes[3]), _mm_unpackhi_epi8(planes[1], planes[3])};
  __m128i cells = _mm_loadu_si128((const void *)(s + 36));
  UNROLL for (int i = 0; i < 4; i++) {
    cells ^= i % 2 ? _mm_unpackhi_epi8(even[i / 2], odd[i / 2]) : _mm_unpacklo_epi8(even[i / 2], odd[i / 2]);
    _mm_storeu_si128((void *)(s + 40 + 4 * i), cells);
  }
}

KERNEL void sosemanuk_avx2(sosemanuk_state *state, uint8_t *out, const uint8_t *in, size_t blocks) {
  sosemanuk_vectors(state, out, in, blocks);
}
