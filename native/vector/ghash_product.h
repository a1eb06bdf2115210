/* GHASH's multiplication for 128-bit vectors without a carry-less multiply. Include a vector.h first.
 *
 * A byte's product with the key is linear, so each byte of it is two look-ups inside a register, one for each nibble,
 * and those serve all sixteen bytes of a block at once. The tables are read in order, never by secret.
 * Below, Q is x^128 + x^127 + x^126 + x^121 + 1. */
#pragma once

#include "kernels/ghash.h"

typedef uint64_t halves __attribute__((vector_size(16)));

/* Either the nibbles of sixteen bytes, or a linear map of one byte, as a table for each nibble. */
typedef struct {
  vec low, high;
} nibbles;

INLINE nibbles split_bytes(vec x) { return (nibbles){vec_low_nibbles(x), vec_high_nibbles(x)}; }

INLINE vec map_bytes(nibbles map, nibbles x) {
  return vec_xor(vec_look_up(map.low, x.low), vec_look_up(map.high, x.high));
}

/* Four perfect shuffles transpose a 16 x 16 matrix. */
INLINE void transpose_bytes(vec x[16]) {
  vec y[16];
  UNROLL for (int pass = 0; pass < 4; pass++) {
    UNROLL for (int i = 0; i < 8; i++)
      y[2 * i] = vec_zip_low8(x[i], x[i + 8]), y[2 * i + 1] = vec_zip_high8(x[i], x[i + 8]);
    UNROLL for (int i = 0; i < 16; i++)
      x[i] = y[i];
  }
}

/* maps[i] takes a byte to byte i of the sum of the `rows` that its bits pick. */
static __attribute__((noinline)) void make_maps(nibbles maps[16], const vec rows[8]) {
  _Pragma("GCC unroll 1") for (int nibble = 0; nibble < 2; nibble++, rows += 4) {
    vec sums[16] = {vec_splat32(0)};
    UNROLL for (int i = 1; i < 16; i++)
      sums[i] = vec_xor(sums[i & (i - 1)], rows[__builtin_ctz((unsigned)i)]);
    transpose_bytes(sums);
    UNROLL for (int i = 0; i < 16; i++)
      vec_store((uint8_t *)(maps + i) + 16 * nibble, sums[i]);
  }
}

/* maps[i] takes a byte to byte i of its product with the key, modulo Q. */
INLINE void make_key_maps(nibbles maps[16], const uint64_t key[2]) {
  vec rows[8];
  uint64_t multiple[2] = {key[0], key[1]};
  _Pragma("GCC unroll 1") for (int i = 0; i < 8; i++) {
    rows[i] = (vec)(halves){multiple[0], multiple[1]};
    polyval_times_x(multiple);
  }
  make_maps(maps, rows);
}

/* Each half times x^57 + x^62 + x^63, cut to 64 bits. */
INLINE vec spill(vec x) { return (vec)((halves)x << 57 ^ (halves)x << 62 ^ (halves)x << 63); }

/* The low half of x * Q. Doing it twice gives x back, so this is also x / Q modulo x^128. */
INLINE vec low_times_modulus(vec x) { return vec_xor(x, vec_slide(vec_splat32(0), spill(x), 8)); }

/* x / x^128 modulo Q: the high half of the multiple of Q whose low half is x. */
INLINE vec reduce(vec x) {
  halves m = (halves)low_times_modulus(x);
  return vec_xor((vec)(m ^ m >> 1 ^ m >> 2 ^ m >> 7), vec_slide(spill(x), vec_splat32(0), 8));
}

/* x * key / x^128 modulo Q. The 256-bit product is summed from its top byte down. */
INLINE vec times_key(vec x, const nibbles maps[16]) {
  nibbles split = split_bytes(x);
  vec zero = vec_splat32(0), low = zero, high = zero;
  _Pragma("GCC unroll 1") for (const nibbles *map = maps + 16; map > maps; map -= 4) {
    UNROLL for (int i = 1; i <= 4; i++) {
      high = vec_slide(low, high, 15);
      low = vec_xor(vec_slide(zero, low, 15), map_bytes(map[-i], split));
    }
  }
  return vec_xor(high, reduce(low));
}

static __attribute__((noinline)) vec hash_blocks(vec sum, const nibbles maps[16], block_order order, const uint8_t *in,
                                                 size_t blocks) {
  vec shuffle = vec_load(shuffle_for(order));
  _Pragma("GCC unroll 1") for (; blocks > 0; blocks--, in += 16) sum =
      times_key(vec_xor(sum, vec_pick_bytes(vec_load(in), shuffle)), maps);
  return sum;
}
