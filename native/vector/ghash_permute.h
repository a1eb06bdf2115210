/* GHASH for 128-bit vectors without a carry-less multiply. Include a vector.h first.
 *
 * Sixteen running sums are kept transposed, byte i of each in vector i, and each steps by key^16.
 * That product is linear, so every nibble's share of every output byte is one look-up inside a
 * register, for all sixteen sums at once. The table is read in order, never by secret. */
#pragma once

#include "core/secret.h"
#include "portable/ghash.h"

enum {
  GROUP_BLOCKS = 16,
  /* Below this, making the table costs more than it saves. */
  TABLE_MIN_BLOCKS = 3 * GROUP_BLOCKS,
};

typedef struct {
  vec shares[32][16]; /* by input nibble, low ones first in each byte, and output byte */
} ghash_table;

/* Four perfect shuffles transpose a 16 x 16 matrix. */
static void transpose_bytes(vec out[16], const void *in) {
  vec x[16], y[16];
  UNROLL for (int i = 0; i < 16; i++)
    x[i] = vec_load((const uint8_t *)in + 16 * i);
  UNROLL for (int pass = 0; pass < 4; pass++) {
    UNROLL for (int i = 0; i < 8; i++)
      y[2 * i] = vec_zip_low8(x[i], x[i + 8]), y[2 * i + 1] = vec_zip_high8(x[i], x[i + 8]);
    UNROLL for (int i = 0; i < 16; i++)
      x[i] = y[i];
  }
  UNROLL for (int i = 0; i < 16; i++)
    out[i] = x[i];
}

INLINE vec as_block(const uint64_t number[2]) {
  typedef uint64_t halves __attribute__((vector_size(16)));
  return vec_pick_bytes((vec)(halves){number[0], number[1]},
                        VEC_BYTES(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0));
}

INLINE void divide_by_x(uint64_t number[2]) {
  uint64_t odd = mask64(number[0] & 1);
  number[0] = number[0] >> 1 | number[1] << 63;
  number[1] = number[1] >> 1 ^ (odd & 0xe100000000000000);
}

/* A block's first bit stands for x^127, whose product with the stride is stride / x. */
INLINE void make_table(ghash_table *table, const uint64_t key[2]) {
  uint64_t share[2] = {key[0], key[1]};
  for (int i = 0; i < 4; i++) ghash_multiply(share, share);
  for (int nibble = 0; nibble < 32; nibble++) {
    vec entries[16] = {vec_splat32(0)};
    UNROLL for (int bit = 8; bit > 0; bit /= 2) {
      divide_by_x(share);
      vec added = as_block(share);
      UNROLL for (int i = 0; i < 16; i += 2 * bit)
        entries[i + bit] = vec_xor(entries[i], added);
    }
    transpose_bytes(table->shares[nibble ^ 1], entries);
  }
}

/* next += sums * key^16, eight output bytes at a time so that they stay in registers. */
INLINE void add_product(vec next[16], const vec sums[16], const ghash_table *table) {
  for (int half = 0; half < 16; half += 8) {
    vec total[8];
    UNROLL for (int i = 0; i < 8; i++)
      total[i] = next[half + i];
    _Pragma("GCC unroll 1") for (int byte = 0; byte < 16; byte++) {
      vec low = vec_low_nibbles(sums[byte]), high = vec_high_nibbles(sums[byte]);
      UNROLL for (int i = 0; i < 8; i++) {
        total[i] = vec_xor(total[i], vec_look_up(table->shares[2 * byte][half + i], low));
        total[i] = vec_xor(total[i], vec_look_up(table->shares[2 * byte + 1][half + i], high));
      }
    }
    UNROLL for (int i = 0; i < 8; i++)
      next[half + i] = total[i];
  }
}

static __attribute__((noinline)) void hash_groups(ghash_sum *hash, const uint8_t *in, size_t groups) {
  ghash_table table;
  vec sums[2][16];
  make_table(&table, hash->key);
  copy_bytes(sums[1], in, sizeof sums[1]);
  sums[1][0] = vec_xor(sums[1][0], as_block(hash->sum));
  transpose_bytes(sums[0], sums[1]);

  for (size_t group = 1; group < groups; group++) {
    transpose_bytes(sums[group % 2], in + 16 * GROUP_BLOCKS * group);
    add_product(sums[group % 2], sums[(group + 1) % 2], &table);
  }

  /* Hashing the sixteen sums as blocks gives each its remaining power of the key. */
  transpose_bytes(sums[groups % 2], sums[(groups + 1) % 2]);
  hash->sum[0] = hash->sum[1] = 0;
  ghash_portable(hash, (const uint8_t *)sums[groups % 2], GROUP_BLOCKS);
}

INLINE void ghash_by_permutes(ghash_sum *hash, const uint8_t *in, size_t blocks) {
  size_t bulk = blocks < TABLE_MIN_BLOCKS ? 0 : blocks - blocks % GROUP_BLOCKS;
  if (bulk > 0) hash_groups(hash, in, bulk / GROUP_BLOCKS);
  ghash_portable(hash, in + 16 * bulk, blocks - bulk);
}
