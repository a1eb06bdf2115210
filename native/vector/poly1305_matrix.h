/* Poly1305 for 128-bit vectors, as a matrix product. Include a backend's vector.h first.
 *
 * A batch of n blocks adds the sum of word(i, j) * 2^(32 j) * r^(n - i) to h * r^n. With those
 * factors made beforehand as 26-bit limbs, a block costs 20 products and is never split into limbs,
 * and the carries wait for the end of the batch. The matrix is read in order, never by secret. */
#pragma once

#include "portable/poly1305_limbs.h"

enum {
  /* Each of a vector's two sums gets 2 * 15 products below 2^58 + 2^47. Both sums and h * r^n
   * together stay below 2^64 - 2^58, which 16 blocks would not. */
  BATCH_BLOCKS = 15,
  /* Below this, making the matrix costs more than it saves. */
  MATRIX_MIN_BLOCKS = 4 * BATCH_BLOCKS,
};

typedef struct {
  _Alignas(16) uint32_t factors[BATCH_BLOCKS][5][4]; /* by block, limb and word */
  uint64_t top_bits[5];                              /* what the blocks' 2^128 bits add */
  limbs stride;                                      /* r^n */
} poly1305_matrix;

INLINE limbs times_2_to_32(limbs a) {
  uint64_t sums[5] = {(uint64_t)a.limb[4] * (5 << 6)};
  UNROLL for (int i = 1; i < 5; i++)
    sums[i] = (uint64_t)a.limb[i - 1] << 6;
  return limbs_carry(sums);
}

INLINE void make_matrix(poly1305_matrix *matrix, limbs r) {
  limbs power = r;
  UNROLL for (int limb = 0; limb < 5; limb++)
    matrix->top_bits[limb] = 0;
  for (int block = BATCH_BLOCKS - 1;; block--) {
    limbs factor = power;
    for (int word = 0; word < 4; word++) {
      UNROLL for (int limb = 0; limb < 5; limb++)
        matrix->factors[block][limb][word] = factor.limb[limb];
      factor = times_2_to_32(factor);
    }
    UNROLL for (int limb = 0; limb < 5; limb++)
      matrix->top_bits[limb] += factor.limb[limb];
    if (block == 0) break;
    power = limbs_multiply(power, r);
  }
  matrix->stride = power;
}

VECTOR_INLINE limbs add_batch(limbs h, const poly1305_matrix *matrix, const uint8_t *in) {
  vec_sums columns[5];
  UNROLL for (int limb = 0; limb < 5; limb++)
    columns[limb] = vec_sums_zero();
  _Pragma("GCC unroll 3") for (int block = 0; block < BATCH_BLOCKS; block++) {
    vec words = vec_load(in + 16 * block);
    UNROLL for (int limb = 0; limb < 5; limb++) {
      columns[limb] = vec_add_products(columns[limb], words, vec_load(matrix->factors[block][limb]));
    }
  }

  uint64_t sums[5];
  UNROLL for (int i = 0; i < 5; i++)
    sums[i] = vec_sum(columns[i], 0) + vec_sum(columns[i], 1) + matrix->top_bits[i];
  limbs_multiply_add(sums, h, matrix->stride);
  return limbs_carry(sums);
}

VECTOR_INLINE void poly1305_by_matrix(poly1305_sum *sum, const uint8_t *in, size_t blocks) {
  if (blocks >= MATRIX_MIN_BLOCKS) {
    poly1305_matrix matrix;
    make_matrix(&matrix, limbs_from_words(sum->r[0], sum->r[1], 0));
    limbs h = limbs_from_words(sum->h[0], sum->h[1], sum->h[2]);
    for (; blocks >= BATCH_BLOCKS; blocks -= BATCH_BLOCKS, in += 16 * BATCH_BLOCKS) h = add_batch(h, &matrix, in);
    limbs_to_words(sum->h, h);
  }
  poly1305_portable(sum, in, blocks);
}
