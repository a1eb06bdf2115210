/* GHASH by look-ups inside registers, sixteen blocks at a time. Include a vector.h first.
 *
 * Sixteen running sums are kept transposed, byte i of each in vector i, and each steps by the stride k = key^16.
 * Let s be the power series k / Q, up to x^255. If d is bits 128 to 255 of a * s, then a * k / x^128 modulo Q is the
 * low half of d * Q, which differs from d in its top byte alone. The map from a byte of a to a byte of d depends only
 * on the distance between them. Such a Toeplitz matrix takes three products of half its size instead of four, so 81
 * maps do the work of 256. */
#pragma once

#include "vector/ghash_product.h"

enum {
  GROUP_BLOCKS = 16,
  /* Below this, making the stride's maps costs more than it saves. */
  MIN_GROUPS = 5,
  STRIDE_MAPS = 81,
};

INLINE nibbles xor_nibbles(nibbles a, nibbles b) { return (nibbles){vec_xor(a.low, b.low), vec_xor(a.high, b.high)}; }

/* Writes the maps of a matrix with `size` rows, and returns their end. For the matrix [[M, U], [L, M]] they are those
 * of M, then of M + U, then of M + L. `sum` is room for the diagonals of those sums, and of their own parts. */
static nibbles *split_matrix(nibbles *maps, const nibbles *diagonals, int size, nibbles *sum) {
  const nibbles *middle = diagonals + size / 2;
  if (size == 2) {
    maps[0] = *middle, maps[1] = xor_nibbles(*middle, diagonals[2]), maps[2] = xor_nibbles(*middle, diagonals[0]);
    return maps + 3;
  }
  maps = split_matrix(maps, middle, size / 2, sum);
  _Pragma("GCC unroll 1") for (int corner = size; corner >= 0; corner -= size) {
    _Pragma("GCC unroll 1") for (int i = 0; i < size - 1; i++) sum[i] = xor_nibbles(middle[i], diagonals[corner + i]);
    maps = split_matrix(maps, sum, size / 2, sum + size - 1);
  }
  return maps;
}

static __attribute__((noinline)) void make_stride_maps(nibbles maps[STRIDE_MAPS], vec stride) {
  halves low = (halves)low_times_modulus(stride), high = (halves)low_times_modulus(reduce(stride));
  vec rows[2][8];
  _Pragma("GCC unroll 1") for (int i = 0; i < 8; i++) {
    rows[0][i] = (vec)low, rows[1][i] = (vec)high;
    high = high << 1 | (halves)vec_slide((vec)low, (vec)high, 8) >> 63;
    low = low << 1 | (halves)vec_slide(vec_splat32(0), (vec)low, 8) >> 63;
  }
  /* diagonals[16 + j - i] takes byte j of a block to byte i of d, as a block. */
  nibbles diagonals[32], sums[15 + 7 + 3];
  make_maps(diagonals, rows[0]), make_maps(diagonals + 16, rows[1]);
  split_matrix(maps, diagonals + 1, 16, sums);
}

/* [[M, U], [L, M]] times (a, b) is M (a + b), plus (M + U) b in the first half and (M + L) a in the second.
 * Two levels of that turn four inputs into nine factors, and their nine products into four outputs. */
INLINE void expand(vec factors[9], const vec in[4]) {
  vec pairs[3][2] = {{vec_xor(in[0], in[2]), vec_xor(in[1], in[3])}, {in[2], in[3]}, {in[0], in[1]}};
  UNROLL for (int i = 0; i < 3; i++)
    factors[3 * i] = vec_xor(pairs[i][0], pairs[i][1]), factors[3 * i + 1] = pairs[i][1],
                factors[3 * i + 2] = pairs[i][0];
}

INLINE void collect(vec out[4], const vec products[9]) {
  UNROLL for (int i = 0; i < 4; i++) {
    const vec *own = products + 3 + i / 2 * 3;
    out[i] = vec_xor(vec_xor(products[0], products[1 + i % 2]), vec_xor(own[0], own[1 + i % 2]));
  }
}

/* Multiplies four bytes of each sum by a matrix of four rows, in place. */
INLINE void multiply_part(vec part[4], const nibbles maps[9]) {
  vec low[9], high[9], products[9];
  UNROLL for (int i = 0; i < 4; i++)
    low[i] = vec_low_nibbles(part[i]), high[i] = vec_high_nibbles(part[i]);
  expand(low, low), expand(high, high);
  UNROLL for (int i = 0; i < 9; i++)
    products[i] = map_bytes(maps[i], (nibbles){low[i], high[i]});
  collect(part, products);
}

/* A byte times 0xc2, cut to a byte: what low_times_modulus adds from a block's last byte to its first. */
#define SPILL_MAP                                                                                                      \
  (nibbles) {                                                                                                          \
    VEC_BYTES(0, 194, 132, 70, 8, 202, 140, 78, 16, 210, 148, 86, 24, 218, 156, 94),                                   \
        VEC_BYTES(0, 32, 64, 96, 128, 160, 192, 224, 0, 32, 64, 96, 128, 160, 192, 224)                                \
  }

/* sums = sums * stride + added. The parts go through memory, or V8 would spill more than it computes. */
INLINE void step_sums(vec sums[16], const vec added[16], const nibbles maps[STRIDE_MAPS]) {
  vec parts[9][4], nine[9], four[4];
  _Pragma("GCC unroll 1") for (int column = 0; column < 4; column++) {
    UNROLL for (int i = 0; i < 4; i++)
      four[i] = sums[4 * i + column];
    expand(nine, four);
    UNROLL for (int i = 0; i < 9; i++)
      parts[i][column] = nine[i];
  }
  _Pragma("GCC unroll 1") for (int i = 0; i < 9; i++) multiply_part(parts[i], maps + 9 * i);
  _Pragma("GCC unroll 1") for (int column = 0; column < 4; column++) {
    UNROLL for (int i = 0; i < 9; i++)
      nine[i] = parts[i][column];
    collect(four, nine);
    UNROLL for (int i = 0; i < 4; i++)
      sums[4 * i + column] = vec_xor(four[i], added[4 * i + column]);
  }
  sums[0] = vec_xor(sums[0], map_bytes(SPILL_MAP, split_bytes(four[3])));
}

/* `out` may be `in`. Little-endian blocks give what the same numbers would as big-endian blocks. */
static __attribute__((noinline)) void transpose_group(vec out[16], const void *in, block_order order) {
  vec x[16];
  UNROLL for (int i = 0; i < 16; i++)
    x[i] = vec_load((const uint8_t *)in + 16 * i);
  transpose_bytes(x);
  ptrdiff_t step = order == BIG_ENDIAN_BLOCKS ? 1 : -1;
  if (step < 0) out += 15;
  UNROLL for (int i = 0; i < 16; i++)
    out[step * i] = x[i];
}

static __attribute__((noinline)) vec hash_groups(vec sum, vec key, const nibbles key_maps[16], block_order order,
                                                 const uint8_t *in, size_t groups) {
  nibbles maps[STRIDE_MAPS];
  vec sums[GROUP_BLOCKS], next[GROUP_BLOCKS];
  zero_bytes(sums, sizeof sums);
  make_stride_maps(maps, hash_blocks(key, key_maps, order, (const uint8_t *)sums, GROUP_BLOCKS - 1));
  copy_bytes(sums, in, sizeof sums);
  sums[0] = vec_xor(sums[0], vec_pick_bytes(sum, vec_load(shuffle_for(order))));
  transpose_group(sums, sums, order);
  for (size_t group = 1; group < groups; group++) {
    transpose_group(next, in + sizeof next * group, order);
    step_sums(sums, next, maps);
  }
  /* Hashing the sixteen sums as blocks gives each its remaining power of the key. */
  transpose_group(sums, sums, BIG_ENDIAN_BLOCKS);
  return hash_blocks(vec_splat32(0), key_maps, BIG_ENDIAN_BLOCKS, (const uint8_t *)sums, GROUP_BLOCKS);
}

INLINE void ghash_by_permutes(ghash_sum *hash, const uint8_t *in, size_t blocks) {
  nibbles key_maps[16];
  make_key_maps(key_maps, hash->key);
  vec sum = vec_load(hash->sum);
  size_t groups = blocks / GROUP_BLOCKS < MIN_GROUPS ? 0 : blocks / GROUP_BLOCKS, done = GROUP_BLOCKS * groups;
  if (groups > 0) sum = hash_groups(sum, vec_load(hash->key), key_maps, hash->order, in, groups);
  vec_store(hash->sum, hash_blocks(sum, key_maps, hash->order, in + 16 * done, blocks - done));
}
