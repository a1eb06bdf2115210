/* AES, GHASH, AEGIS and SNOW 5G with AES-NI and PCLMUL, in 128-bit vectors. This file and aes_x86.h show the
 * vocabulary that vector/aes_hardware.h needs. */
#include <immintrin.h>

#include "avx2/pin.h"
#include "core/bytes.h"

#define KERNEL __attribute__((target("avx2,aes,pclmul")))
#define VECTOR_INLINE INLINE KERNEL
#define NAMED(name) name##_aesni

typedef __m128i vec;
enum { LANES = 1 };

VECTOR_INLINE vec vec_load(const void *in) { return _mm_loadu_si128(in); }
VECTOR_INLINE void vec_store(void *out, vec a) { _mm_storeu_si128(out, a); }
VECTOR_INLINE vec vec_broadcast128(const void *in) { return vec_load(in); }
VECTOR_INLINE vec vec_splat32(uint32_t word) { return _mm_set1_epi32((int)word); }
VECTOR_INLINE vec vec_xor(vec a, vec b) { return _mm_xor_si128(a, b); }
VECTOR_INLINE vec vec_and(vec a, vec b) { return _mm_and_si128(a, b); }
VECTOR_INLINE vec aes_round(vec block, vec round_key) { return _mm_aesenc_si128(block, round_key); }
VECTOR_INLINE vec vec_add32(vec a, vec b) { return _mm_add_epi32(a, b); }
VECTOR_INLINE vec vec_set_lanes(const uint32_t words[4]) { return vec_load(words); }
VECTOR_INLINE vec vec_pick_bytes(vec a, vec pattern) { return _mm_shuffle_epi8(a, pattern); }
#define vec_slide(low, high, n) _mm_alignr_epi8(high, low, n)

/* The 128-bit intrinsics are named unlike the wider ones. */
#define WIDE(name) narrow_##name
#define narrow_aesenc_epi128 _mm_aesenc_si128
#define narrow_aesenclast_epi128 _mm_aesenclast_si128
#define narrow_aesdec_epi128 _mm_aesdec_si128
#define narrow_aesdeclast_epi128 _mm_aesdeclast_si128
#define narrow_clmulepi64_epi128 _mm_clmulepi64_si128
#define narrow_shuffle_epi32 _mm_shuffle_epi32
#define narrow_shuffle_epi8 _mm_shuffle_epi8

#include "avx2/aes_x86.h"
#include "vector/one_lane.h"

#include "vector/aegis.h"
#include "vector/aes_hardware.h"
#include "vector/aes_hardware_serial.h"
#include "vector/aes_hardware_spans.h"
#include "vector/snow_v.h"

AEGIS_HARDWARE_KERNEL(aegis128l_aesni, 8)
AEGIS_HARDWARE_KERNEL(aegis256_aesni, 6)
SNOW_KERNEL(snow_5g_aesni, SNOW_5G)
