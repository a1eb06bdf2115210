/* The vector vocabulary in WebAssembly's SIMD128. */
#pragma once

#include <wasm_simd128.h>

#include "core/bytes.h"

#define KERNEL
#define VECTOR_INLINE INLINE

typedef v128_t vec;
enum { LANES = 1 };

INLINE vec vec_load(const void *in) { return wasm_v128_load(in); }
INLINE void vec_store(void *out, vec a) { wasm_v128_store(out, a); }
INLINE vec vec_broadcast128(const void *in) { return vec_load(in); }
INLINE vec vec_load_lanes(const uint8_t *const in[LANES]) { return vec_load(in[0]); }
INLINE vec vec_splat32(uint32_t word) { return wasm_u32x4_splat(word); }
INLINE vec vec_set_lanes(const uint32_t w[4]) { return wasm_u32x4_make(w[0], w[1], w[2], w[3]); }

#define VEC_BYTES(...) wasm_u8x16_const(__VA_ARGS__)

INLINE vec vec_and(vec a, vec b) { return wasm_v128_and(a, b); }
INLINE vec vec_xor(vec a, vec b) { return wasm_v128_xor(a, b); }
INLINE vec vec_or(vec a, vec b) { return wasm_v128_or(a, b); }
INLINE vec vec_add32(vec a, vec b) { return wasm_i32x4_add(a, b); }
INLINE vec vec_add64(vec a, vec b) { return wasm_i64x2_add(a, b); }

INLINE vec vec_rotl32(vec a, unsigned count) { return vec_or(wasm_i32x4_shl(a, count), wasm_u32x4_shr(a, 32 - count)); }
INLINE vec vec_rotl64(vec a, unsigned count) { return vec_or(wasm_i64x2_shl(a, count), wasm_u64x2_shr(a, 64 - count)); }

/* Byte i of the result is byte pattern[i] of `a`. V8 rebuilds the pattern of a shuffle at every use,
 * but keeps that of a swizzle in a register; the asm stops the compiler from making this a shuffle. */
INLINE vec vec_pick_bytes(vec a, vec pattern) {
  __asm__("" : "+r"(pattern));
  return wasm_i8x16_swizzle(a, pattern);
}

INLINE vec vec_rotl32_by16(vec a) {
  return vec_pick_bytes(a, wasm_u32x4_const(0x01000302, 0x05040706, 0x09080b0a, 0x0d0c0f0e));
}

INLINE vec vec_rotl32_by8(vec a) {
  return vec_pick_bytes(a, wasm_u32x4_const(0x02010003, 0x06050407, 0x0a09080b, 0x0e0d0c0f));
}

/* Word i of the result is word (i + count) mod 4. */
#define vec_turn_words(a, count)                                                                                       \
  wasm_i32x4_shuffle(a, a, count, ((count) + 1) % 4, ((count) + 2) % 4, ((count) + 3) % 4)

INLINE vec vec_zip_low32(vec a, vec b) { return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5); }
INLINE vec vec_zip_high32(vec a, vec b) { return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7); }
INLINE vec vec_zip_low64(vec a, vec b) { return wasm_i64x2_shuffle(a, b, 0, 2); }
INLINE vec vec_zip_high64(vec a, vec b) { return wasm_i64x2_shuffle(a, b, 1, 3); }

INLINE vec vec_zip_low8(vec a, vec b) {
  return wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

INLINE vec vec_zip_high8(vec a, vec b) {
  return wasm_i8x16_shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/* Bytes n to n + 15 of `low` followed by `high`. */
#define vec_slide(low, high, n)                                                                                        \
  wasm_i8x16_shuffle(low, high, n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7, n + 8, n + 9, n + 10, n + 11,      \
                     n + 12, n + 13, n + 14, n + 15)

/* A look-up inside a register, so the indices may be secret. An index of 128 or more gives 0. None may be from 16 to
 * 127, for which the relaxed form of this instruction differs between CPUs. */
INLINE vec vec_look_up(vec table, vec indices) { return wasm_i8x16_swizzle(table, indices); }

INLINE vec vec_low_nibbles(vec a) { return vec_and(a, wasm_u8x16_const_splat(15)); }
INLINE vec vec_high_nibbles(vec a) { return vec_low_nibbles(wasm_u16x8_shr(a, 4)); }

/* With one lane, a row set is in memory order already. */
INLINE void vec_rows_to_bytes(vec rows[4]) { (void)rows; }

/* Two 64-bit sums, to which the four products of a's and b's words are added. */
typedef v128_t vec_sums;

INLINE vec_sums vec_sums_zero(void) { return wasm_u64x2_const(0, 0); }

INLINE vec_sums vec_add_products(vec_sums sums, vec a, vec b) {
  return wasm_i64x2_add(sums, wasm_i64x2_add(wasm_u64x2_extmul_low_u32x4(a, b), wasm_u64x2_extmul_high_u32x4(a, b)));
}

#define vec_sum(sums, index) wasm_u64x2_extract_lane(sums, index)
