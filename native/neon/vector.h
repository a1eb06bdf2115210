/* The vector vocabulary in NEON, for AArch64 and ARMv7. */
#pragma once

#include <arm_neon.h>

#include "core/bytes.h"

/* A kernel that needs more features defines this first; dispatch must check each of them. */
#ifndef KERNEL
#define KERNEL
#endif
#define VECTOR_INLINE INLINE KERNEL

typedef uint32x4_t vec;
enum { LANES = 1 };

INLINE vec vec_load(const void *in) {
  vec a;
  copy_bytes(&a, in, sizeof a);
  return a;
}

INLINE void vec_store(void *out, vec a) { copy_bytes(out, &a, sizeof a); }
INLINE vec vec_broadcast128(const void *in) { return vec_load(in); }
INLINE vec vec_splat32(uint32_t word) { return vdupq_n_u32(word); }
INLINE vec vec_set_lanes(const uint32_t w[4]) { return (vec){w[0], w[1], w[2], w[3]}; }

#define VEC_BYTES(...) from_bytes((uint8x16_t){__VA_ARGS__})

INLINE uint8x16_t as_bytes(vec a) { return vreinterpretq_u8_u32(a); }
INLINE vec from_bytes(uint8x16_t a) { return vreinterpretq_u32_u8(a); }

INLINE vec vec_and(vec a, vec b) { return vandq_u32(a, b); }
INLINE vec vec_xor(vec a, vec b) { return veorq_u32(a, b); }
INLINE vec vec_add32(vec a, vec b) { return vaddq_u32(a, b); }
INLINE vec vec_add64(vec a, vec b) {
  return vreinterpretq_u32_u64(vaddq_u64(vreinterpretq_u64_u32(a), vreinterpretq_u64_u32(b)));
}

#define vec_rotl32(a, count)                                                                                           \
  __extension__({                                                                                                      \
    vec rotated = (a);                                                                                                 \
    vsriq_n_u32(vshlq_n_u32(rotated, count), rotated, 32 - (count));                                                   \
  })

#define vec_rotl64(a, count)                                                                                           \
  __extension__({                                                                                                      \
    uint64x2_t rotated = vreinterpretq_u64_u32(a);                                                                     \
    vreinterpretq_u32_u64(vsriq_n_u64(vshlq_n_u64(rotated, count), rotated, 64 - (count)));                            \
  })

INLINE vec vec_rotl32_by16(vec a) { return vreinterpretq_u32_u16(vrev32q_u16(vreinterpretq_u16_u32(a))); }

INLINE vec vec_rotl32_by8(vec a) {
#ifdef __aarch64__
  const uint8x16_t order = {3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14};
  return vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(a), order));
#else
  return vec_rotl32(a, 8);
#endif
}

/* Word i of the result is word (i + count) mod 4. */
#define vec_turn_words(a, count) vextq_u32(a, a, count)

INLINE vec vec_zip_low32(vec a, vec b) { return vzipq_u32(a, b).val[0]; }
INLINE vec vec_zip_high32(vec a, vec b) { return vzipq_u32(a, b).val[1]; }
INLINE vec vec_zip_low64(vec a, vec b) { return vcombine_u32(vget_low_u32(a), vget_low_u32(b)); }
INLINE vec vec_zip_high64(vec a, vec b) { return vcombine_u32(vget_high_u32(a), vget_high_u32(b)); }

INLINE vec vec_zip_low8(vec a, vec b) { return from_bytes(vzipq_u8(as_bytes(a), as_bytes(b)).val[0]); }
INLINE vec vec_zip_high8(vec a, vec b) { return from_bytes(vzipq_u8(as_bytes(a), as_bytes(b)).val[1]); }

/* Bytes n to n + 15 of `low` followed by `high`. */
#define vec_slide(low, high, n) from_bytes(vextq_u8(as_bytes(low), as_bytes(high), n))

/* A look-up inside a register, so the indices may be secret. An index past 15 gives 0. */
INLINE vec vec_look_up(vec table, vec indices) {
#ifdef __aarch64__
  return from_bytes(vqtbl1q_u8(as_bytes(table), as_bytes(indices)));
#else
  uint8x8x2_t halves = {{vget_low_u8(as_bytes(table)), vget_high_u8(as_bytes(table))}};
  return from_bytes(
      vcombine_u8(vtbl2_u8(halves, vget_low_u8(as_bytes(indices))), vtbl2_u8(halves, vget_high_u8(as_bytes(indices)))));
#endif
}

/* Byte i of the result is byte pattern[i] of `a`. */
INLINE vec vec_pick_bytes(vec a, vec pattern) { return vec_look_up(a, pattern); }

INLINE vec vec_low_nibbles(vec a) { return from_bytes(vandq_u8(as_bytes(a), vdupq_n_u8(15))); }
INLINE vec vec_high_nibbles(vec a) { return from_bytes(vshrq_n_u8(as_bytes(a), 4)); }

/* With one lane, a row set is in memory order already. */
INLINE void vec_rows_to_bytes(vec rows[4]) { (void)rows; }

/* Two 64-bit sums, to which the four products of a's and b's words are added. */
typedef uint64x2_t vec_sums;

INLINE vec_sums vec_sums_zero(void) { return vdupq_n_u64(0); }

INLINE vec_sums vec_add_products(vec_sums sums, vec a, vec b) {
  return vmlal_u32(vmlal_u32(sums, vget_low_u32(a), vget_low_u32(b)), vget_high_u32(a), vget_high_u32(b));
}

#define vec_sum(sums, index) vgetq_lane_u64(sums, index)
