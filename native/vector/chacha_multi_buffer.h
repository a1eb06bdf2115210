/* A batch of ChaCha20 blocks that have nothing in common. Include a backend's vector.h first. */
#pragma once

#include "vector/chacha.h"

VECTOR_INLINE void permute_multi_buffer(vec x[16], const chacha_multi_buffer_blocks *blocks) {
  UNROLL for (int i = 0; i < 16; i++)
    x[i] = vec_load(blocks->words[i]);
  for (int round = 0; round < 20; round += 2) {
    vec_column_round(x);
    vec_diagonal_round(x);
  }
}

VECTOR_INLINE void chacha_multi_buffer(const chacha_multi_buffer_blocks *blocks) {
  vec x[16];
  permute_multi_buffer(x, blocks);
  UNROLL for (int i = 0; i < 16; i++)
    x[i] = vec_add32(x[i], vec_load(blocks->words[i]));
  UNROLL for (int row = 0; row < 4; row++)
    transpose_words(x + 4 * row);
  /* Lane i of a row set now holds the block that was word `set` of lane i. */
  UNROLL for (int set = 0; set < 4; set++) {
    vec rows[4] = {x[set], x[4 + set], x[8 + set], x[12 + set]};
    vec_rows_to_bytes(rows);
    UNROLL for (int i = 0; i < 4; i++) {
      uint8_t *data = blocks->data[4 * (i * VECTOR_BYTES / 64) + set] + i * VECTOR_BYTES % 64;
      vec_store(data, vec_xor(vec_load(data), rows[i]));
    }
  }
}
