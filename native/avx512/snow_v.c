/* SNOW-V is serial, so wider vectors do not help; AVX-512's three-input logic and masks do. */
#define FEATURES "avx512f,avx512vl,avx512bw,aes"
#include "avx2/vector.h"

#include "avx512/logic.h"
#include "kernels/snow_v.h"

VECTOR_INLINE vec xor3(vec a, vec b, vec c) { return LOGIC256(a, b, c, A ^ B ^ C); }
VECTOR_INLINE vec xor_masked(vec a, vec mask, vec b) { return LOGIC256(a, mask, b, A ^ (B & C)); }

VECTOR_INLINE vec taps(snow_variant variant, vec low, vec high) {
  if (variant == SNOW_5G) return _mm256_mask_alignr_epi8(high, 0x0000ffff, high, low, 14);
  return _mm256_mask_alignr_epi8(_mm256_alignr_epi8(high, low, 2), 0xffff0000, high, low, 6);
}

#include "avx2/snow_v.h"

SNOW_KERNELS(avx512)
