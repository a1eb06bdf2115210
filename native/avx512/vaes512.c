/* AES, GHASH and SNOW-V four blocks to a vector. */
#define MORE_FEATURES ",aes,pclmul,vaes,vpclmulqdq"
#include "avx512/vector.h"

#define NAMED(name) name##_vaes512
#define WIDE(name) _mm512_##name
#include "avx2/aes_x86.h"
#include "avx2/pin.h"

VECTOR_INLINE vec load_first_lane(const void *in) { return _mm512_zextsi128_si512(_mm_loadu_si128(in)); }

VECTOR_INLINE vec fold_lanes(vec x) {
  __m256i pair = _mm256_xor_si256(_mm512_castsi512_si256(x), _mm512_extracti64x4_epi64(x, 1));
  return _mm512_zextsi128_si512(_mm_xor_si128(_mm256_castsi256_si128(pair), _mm256_extracti128_si256(pair, 1)));
}

VECTOR_INLINE vec blend_lanes(int bit, vec marked, vec other) {
  return _mm512_mask_mov_epi64(other, bit == 1 ? 0x33 : 0x0f, marked);
}

VECTOR_INLINE vec shift_in_block(const void *block, vec x) {
  return _mm512_alignr_epi64(x, vec_broadcast128(block), 6);
}

VECTOR_INLINE vec vec_pick_bytes(vec a, vec pattern) { return _mm512_shuffle_epi8(a, pattern); }

#include "avx2/snow_v_lanes.h"
#include "vector/aes_hardware.h"
#include "vector/aes_hardware_spans.h"
