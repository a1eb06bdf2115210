/* AES, GHASH and SNOW-V two blocks to a vector, for CPUs that have VAES but no AVX-512. */
#define FEATURES "avx2,aes,pclmul,vaes,vpclmulqdq"
#include "avx2/vector.h"

#define NAMED(name) name##_vaes256
#define WIDE(name) _mm256_##name
#include "avx2/aes_x86.h"

VECTOR_INLINE vec load_first_lane(const void *in) { return _mm256_zextsi128_si256(_mm_loadu_si128(in)); }

VECTOR_INLINE vec fold_lanes(vec x) {
  return _mm256_zextsi128_si256(_mm_xor_si128(_mm256_castsi256_si128(x), _mm256_extracti128_si256(x, 1)));
}

VECTOR_INLINE vec blend_lanes(int bit, vec marked, vec other) {
  return (void)bit, _mm256_blend_epi32(other, marked, 0x0f);
}

VECTOR_INLINE vec shift_in_block(const void *block, vec x) {
  return _mm256_permute2x128_si256(vec_broadcast128(block), x, 0x20);
}

#include "avx2/snow_v_lanes.h"
#include "vector/aes_hardware.h"
#include "vector/aes_hardware_spans.h"
