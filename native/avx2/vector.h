/* The vector vocabulary in AVX2. Shuffles act within each 128-bit lane. */
#pragma once

#include <immintrin.h>

#include "avx2/pin.h"
#include "core/bytes.h"

/* A kernel that needs more features defines this first; dispatch must check each of them. */
#ifndef FEATURES
#define FEATURES "avx2"
#endif
#define KERNEL __attribute__((target(FEATURES)))
#define VECTOR_INLINE INLINE KERNEL

typedef __m256i vec;
enum { LANES = 2 };

VECTOR_INLINE vec vec_load(const void *in) { return _mm256_loadu_si256(in); }
VECTOR_INLINE void vec_store(void *out, vec a) { _mm256_storeu_si256(out, a); }
VECTOR_INLINE vec vec_broadcast128(const void *in) { return _mm256_broadcastsi128_si256(_mm_loadu_si128(in)); }
VECTOR_INLINE vec vec_splat32(uint32_t word) { return _mm256_set1_epi32((int)word); }
VECTOR_INLINE vec vec_splat64(uint64_t word) { return _mm256_set1_epi64x((long long)word); }

VECTOR_INLINE vec vec_set_lanes(const uint32_t w[4]) {
  return _mm256_broadcastsi128_si256(_mm_setr_epi32((int)w[0], (int)w[1], (int)w[2], (int)w[3]));
}

/* Each lane has an address of its own. */
VECTOR_INLINE vec vec_load_lanes(const uint8_t *const in[LANES]) {
  return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const void *)in[0])),
                                 _mm_loadu_si128((const void *)in[1]), 1);
}

VECTOR_INLINE void vec_store_lanes(uint8_t *const out[LANES], vec x) {
  _mm_storeu_si128((void *)out[0], _mm256_castsi256_si128(x));
  _mm_storeu_si128((void *)out[1], _mm256_extracti128_si256(x, 1));
}

VECTOR_INLINE vec vec_xor(vec a, vec b) { return _mm256_xor_si256(a, b); }
VECTOR_INLINE vec vec_and(vec a, vec b) { return _mm256_and_si256(a, b); }
VECTOR_INLINE vec vec_or(vec a, vec b) { return _mm256_or_si256(a, b); }
VECTOR_INLINE vec vec_add32(vec a, vec b) { return _mm256_add_epi32(a, b); }
VECTOR_INLINE vec vec_add64(vec a, vec b) { return _mm256_add_epi64(a, b); }
#define vec_shl64(a, count) _mm256_slli_epi64(a, count)
#define vec_shr64(a, count) _mm256_srli_epi64(a, count)

VECTOR_INLINE vec vec_rotl32(vec a, int count) {
  return vec_or(_mm256_slli_epi32(a, count), _mm256_srli_epi32(a, 32 - count));
}

/* The asm keeps the pattern in memory, since registers are scarce, and stops clang from making two shuffles of one.
 * MemorySanitizer would take it for a use of a secret. */
VECTOR_INLINE vec shuffle_by(vec a, const uint64_t (*pattern)[4]) {
#ifdef SNOWMELT_MSAN
  return _mm256_shuffle_epi8(a, vec_load(pattern));
#else
  __asm__("vpshufb %2, %1, %0" : "=x"(a) : "x"(a), "m"(*pattern));
  return a;
#endif
}

/* Defines a function that moves the bytes of each 64-bit element alike. */
#define DEFINE_SHUFFLE(name, order)                                                                                    \
  VECTOR_INLINE vec name(vec a) {                                                                                      \
    static const _Alignas(32)                                                                                          \
        uint64_t pattern[4] = {order, order + 0x0808080808080808, order, order + 0x0808080808080808};                  \
    return shuffle_by(a, &pattern);                                                                                    \
  }

DEFINE_SHUFFLE(vec_rotl32_by16, 0x0504070601000302)
DEFINE_SHUFFLE(vec_rotl32_by8, 0x0605040702010003)

VECTOR_INLINE vec vec_rotl64(vec a, int count) { return vec_or(vec_shl64(a, count), vec_shr64(a, 64 - count)); }

/* A look-up inside each lane, so the indices, which are below 16, may be secret. */
VECTOR_INLINE vec vec_look_up(vec table, vec indices) { return _mm256_shuffle_epi8(table, indices); }
VECTOR_INLINE vec vec_pick_bytes(vec a, vec pattern) { return vec_look_up(a, pattern); }
VECTOR_INLINE vec vec_low_nibbles(vec a) { return vec_and(a, _mm256_set1_epi8(15)); }
VECTOR_INLINE vec vec_high_nibbles(vec a) { return vec_low_nibbles(_mm256_srli_epi16(a, 4)); }

/* Word i of the result is word (i + count) mod 4. */
#define vec_turn_words(a, count) _mm256_shuffle_epi32(a, 0xe4e4 >> 2 * (count) & 0xff)

VECTOR_INLINE vec vec_zip_low32(vec a, vec b) { return _mm256_unpacklo_epi32(a, b); }
VECTOR_INLINE vec vec_zip_high32(vec a, vec b) { return _mm256_unpackhi_epi32(a, b); }
VECTOR_INLINE vec vec_zip_low64(vec a, vec b) { return _mm256_unpacklo_epi64(a, b); }
VECTOR_INLINE vec vec_zip_high64(vec a, vec b) { return _mm256_unpackhi_epi64(a, b); }

/* Puts a row set into memory order. */
VECTOR_INLINE void vec_rows_to_bytes(vec rows[4]) {
  vec a = rows[0], b = rows[1], c = rows[2], d = rows[3];
  rows[0] = _mm256_permute2x128_si256(a, b, 0x20), rows[1] = _mm256_permute2x128_si256(c, d, 0x20);
  rows[2] = _mm256_permute2x128_si256(a, b, 0x31), rows[3] = _mm256_permute2x128_si256(c, d, 0x31);
}
