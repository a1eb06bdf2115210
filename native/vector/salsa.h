/* Salsa20 with one state word of 4 * LANES blocks in each vector. Include a backend's vector.h first. */
#pragma once

#include "kernels/salsa.h"
#include "portable/salsa_rounds.h"
#include "vector/blocks.h"
#include "vector/words.h"

VECTOR_INLINE void salsa_vectors(const uint32_t input[16], unsigned rounds, uint8_t *out, const uint8_t *in,
                                 size_t blocks) {
  if (blocks == 1) {
    salsa_portable(input, rounds, out, in, blocks);
    return;
  }
  /* Three quarters of the first round never see the counter, so every block shares them. */
  uint32_t shared[16];
  UNROLL for (int i = 0; i < 16; i++)
    shared[i] = input[i];
  SALSA_QUARTER_ROUND(shared, rotl32, 5, 9, 13, 1);
  SALSA_QUARTER_ROUND(shared, rotl32, 10, 14, 2, 6);
  SALSA_QUARTER_ROUND(shared, rotl32, 15, 3, 7, 11);

  for (size_t done = 0; done < blocks; done += 4 * LANES) {
    prefetch_batch(out + 64 * done, in + 64 * done);
    words x[16], counters = (words)word_block_numbers() + (input[8] + (uint32_t)done);
    UNROLL for (int i = 0; i < 16; i++)
      x[i] = i == 8 ? counters : (words)vec_splat32(shared[i]);
    SALSA_QUARTER_ROUND(x, words_rotl, 0, 4, 8, 12);
    for (unsigned round = 2;; round += 2) {
      SALSA_ROW_ROUND(x, words_rotl);
      if (round >= rounds) break;
      SALSA_COLUMN_ROUND(x, words_rotl);
    }
    vec sums[16];
    UNROLL for (int i = 0; i < 16; i++)
      sums[i] = (vec)(x[i] + (i == 8 ? counters : (words)vec_splat32(input[i])));
    xor_word_vectors(out + 64 * done, in + 64 * done, sums, blocks - done);
  }
}
