/* The vector vocabulary in AVX-512. Shuffles act within each 128-bit lane. */
#pragma once

#include <immintrin.h>

#include "core/bytes.h"

/* A kernel that needs more features defines this first; dispatch must check each of them. */
#ifndef MORE_FEATURES
#define MORE_FEATURES ""
#endif
#define KERNEL __attribute__((target("avx512f,avx512vl,avx512bw,avx512dq" MORE_FEATURES)))
#define VECTOR_INLINE INLINE KERNEL

typedef __m512i vec;
enum { LANES = 4 };

VECTOR_INLINE vec vec_load(const void *in) { return _mm512_loadu_si512(in); }
VECTOR_INLINE void vec_store(void *out, vec a) { _mm512_storeu_si512(out, a); }
VECTOR_INLINE vec vec_broadcast128(const void *in) { return _mm512_broadcast_i32x4(_mm_loadu_si128(in)); }
VECTOR_INLINE vec vec_splat32(uint32_t word) { return _mm512_set1_epi32((int)word); }
VECTOR_INLINE vec vec_splat64(uint64_t word) { return _mm512_set1_epi64((long long)word); }

VECTOR_INLINE vec vec_set_lanes(const uint32_t w[4]) {
  return _mm512_broadcast_i32x4(_mm_setr_epi32((int)w[0], (int)w[1], (int)w[2], (int)w[3]));
}

/* Each lane has an address of its own. */
VECTOR_INLINE vec vec_load_lanes(const uint8_t *const in[LANES]) {
  vec x = _mm512_inserti32x4(_mm512_castsi128_si512(_mm_loadu_si128((const void *)in[0])),
                             _mm_loadu_si128((const void *)in[1]), 1);
  x = _mm512_inserti32x4(x, _mm_loadu_si128((const void *)in[2]), 2);
  return _mm512_inserti32x4(x, _mm_loadu_si128((const void *)in[3]), 3);
}

VECTOR_INLINE void vec_store_lanes(uint8_t *const out[LANES], vec x) {
  _mm_storeu_si128((void *)out[0], _mm512_castsi512_si128(x));
  _mm_storeu_si128((void *)out[1], _mm512_extracti32x4_epi32(x, 1));
  _mm_storeu_si128((void *)out[2], _mm512_extracti32x4_epi32(x, 2));
  _mm_storeu_si128((void *)out[3], _mm512_extracti32x4_epi32(x, 3));
}

VECTOR_INLINE vec vec_xor(vec a, vec b) { return _mm512_xor_si512(a, b); }
VECTOR_INLINE vec vec_and(vec a, vec b) { return _mm512_and_si512(a, b); }
VECTOR_INLINE vec vec_or(vec a, vec b) { return _mm512_or_si512(a, b); }
VECTOR_INLINE vec vec_add32(vec a, vec b) { return _mm512_add_epi32(a, b); }
VECTOR_INLINE vec vec_add64(vec a, vec b) { return _mm512_add_epi64(a, b); }
#define vec_shl64(a, count) _mm512_slli_epi64(a, count)
#define vec_shr64(a, count) _mm512_srli_epi64(a, count)

#define vec_rotl32(a, count) _mm512_rol_epi32(a, count)
#define vec_rotl32_by16(a) vec_rotl32(a, 16)
#define vec_rotl32_by8(a) vec_rotl32(a, 8)
#define vec_rotl64(a, count) _mm512_rol_epi64(a, count)

/* Word i of the result is word (i + count) mod 4. */
#define vec_turn_words(a, count) _mm512_shuffle_epi32(a, (_MM_PERM_ENUM)(0xe4e4 >> 2 * (count) & 0xff))

VECTOR_INLINE vec vec_zip_low32(vec a, vec b) { return _mm512_unpacklo_epi32(a, b); }
VECTOR_INLINE vec vec_zip_high32(vec a, vec b) { return _mm512_unpackhi_epi32(a, b); }
VECTOR_INLINE vec vec_zip_low64(vec a, vec b) { return _mm512_unpacklo_epi64(a, b); }
VECTOR_INLINE vec vec_zip_high64(vec a, vec b) { return _mm512_unpackhi_epi64(a, b); }

/* Puts a row set into memory order. */
VECTOR_INLINE void vec_rows_to_bytes(vec rows[4]) {
  vec low01 = _mm512_shuffle_i32x4(rows[0], rows[1], 0x44), high01 = _mm512_shuffle_i32x4(rows[0], rows[1], 0xee);
  vec low23 = _mm512_shuffle_i32x4(rows[2], rows[3], 0x44), high23 = _mm512_shuffle_i32x4(rows[2], rows[3], 0xee);
  rows[0] = _mm512_shuffle_i32x4(low01, low23, 0x88), rows[1] = _mm512_shuffle_i32x4(low01, low23, 0xdd);
  rows[2] = _mm512_shuffle_i32x4(high01, high23, 0x88), rows[3] = _mm512_shuffle_i32x4(high01, high23, 0xdd);
}
