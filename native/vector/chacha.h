/* ChaCha over any backend's vectors. Include its vector.h first. */
#pragma once

#include "kernels/chacha.h"
#include "portable/chacha_rounds.h"
#include "vector/blocks.h"

VECTOR_INLINE void vec_quarter_round(vec *x, int a, int b, int c, int d) {
  x[a] = vec_add32(x[a], x[b]), x[d] = vec_rotl32_by16(vec_xor(x[d], x[a]));
  x[c] = vec_add32(x[c], x[d]), x[b] = vec_rotl32(vec_xor(x[b], x[c]), 12);
  x[a] = vec_add32(x[a], x[b]), x[d] = vec_rotl32_by8(vec_xor(x[d], x[a]));
  x[c] = vec_add32(x[c], x[d]), x[b] = vec_rotl32(vec_xor(x[b], x[c]), 7);
}

VECTOR_INLINE void vec_column_round(vec x[16]) {
  UNROLL for (int i = 0; i < 4; i++)
    vec_quarter_round(x, i, 4 + i, 8 + i, 12 + i);
}

VECTOR_INLINE void vec_diagonal_round(vec x[16]) {
  UNROLL for (int i = 0; i < 4; i++)
    vec_quarter_round(x, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
}

VECTOR_INLINE void feed_words_forward(vec x[16], const uint32_t input[16], vec counters) {
  UNROLL for (int i = 0; i < 16; i++)
    x[i] = vec_add32(x[i], i == 12 ? counters : vec_splat32(input[i]));
}

/* Three quarters of the first round never see the counter, so every block shares them. */
VECTOR_INLINE void share_first_round(uint32_t shared[16], const uint32_t input[16]) {
  load_block_input(shared, input, 0);
  UNROLL for (int i = 1; i < 4; i++)
    quarter_round(shared, i, 4 + i, 8 + i, 12 + i);
}

/* Begins a batch of blocks, and returns their counters. */
VECTOR_INLINE vec first_round(vec x[16], const uint32_t shared[16], uint32_t counter) {
  vec counters = vec_add32(vec_splat32(counter), word_block_numbers());
  UNROLL for (int i = 0; i < 16; i++)
    x[i] = i == 12 ? counters : vec_splat32(shared[i]);
  vec_quarter_round(x, 0, 4, 8, 12);
  return counters;
}

/* One state word in each vector: no shuffles until the end, so this is the form for long inputs. */
VECTOR_INLINE void chacha_by_words(const uint32_t input[16], uint32_t counter, unsigned rounds, uint8_t *out,
                                   const uint8_t *in, size_t blocks) {
  uint32_t shared[16];
  share_first_round(shared, input);
  for (size_t done = 0; done < blocks; done += 4 * LANES) {
    prefetch_batch(out + 64 * done, in + 64 * done);
    vec x[16], counters = first_round(x, shared, counter + (uint32_t)done);
    for (unsigned round = 2;; round += 2) {
      vec_diagonal_round(x);
      if (round >= rounds) break;
      vec_column_round(x);
    }
    feed_words_forward(x, input, counters);
    xor_word_vectors(out + 64 * done, in + 64 * done, x, blocks - done);
  }
}

VECTOR_INLINE void load_row_set(vec rows[4], const uint32_t input[16], uint32_t counter) {
  uint32_t last_row[4] = {counter, input[13], input[14], input[15]};
  UNROLL for (int i = 0; i < 3; i++)
    rows[i] = vec_broadcast128(input + 4 * i);
  rows[3] = vec_add32(vec_set_lanes(last_row), lane_block_numbers());
}

/* Row 1 stays put while the others turn: it is the last to be computed and the first to be needed. */
VECTOR_INLINE void row_set_double_round(vec rows[4]) {
  vec_quarter_round(rows, 0, 1, 2, 3);
  rows[0] = vec_turn_words(rows[0], 3), rows[2] = vec_turn_words(rows[2], 1), rows[3] = vec_turn_words(rows[3], 2);
  vec_quarter_round(rows, 0, 1, 2, 3);
  rows[0] = vec_turn_words(rows[0], 1), rows[2] = vec_turn_words(rows[2], 3), rows[3] = vec_turn_words(rows[3], 2);
}

VECTOR_INLINE void finish_row_set(uint8_t *out, const uint8_t *in, vec rows[4], const uint32_t input[16],
                                  uint32_t counter, size_t blocks) {
  vec initial[4];
  load_row_set(initial, input, counter);
  UNROLL for (int i = 0; i < 4; i++)
    rows[i] = vec_add32(rows[i], initial[i]);
  xor_row_set(out, in, rows, blocks);
}

/* One row in each lane, for the few blocks that fit `sets` row sets: one or two, and a constant. */
VECTOR_INLINE void chacha_by_rows(const uint32_t input[16], uint32_t counter, unsigned rounds, uint8_t *out,
                                  const uint8_t *in, size_t blocks, unsigned sets) {
  vec first[4], second[4];
  load_row_set(first, input, counter);
  load_row_set(second, input, counter + LANES);
  for (unsigned round = 0; round < rounds; round += 2) {
    row_set_double_round(first);
    if (sets == 2) row_set_double_round(second);
  }
  finish_row_set(out, in, first, input, counter, blocks);
  if (sets == 2)
    finish_row_set(out + ROW_SET_BYTES, in + ROW_SET_BYTES, second, input, counter + LANES, blocks - LANES);
}

VECTOR_INLINE void chacha_vectors(const uint32_t input[16], uint32_t counter, unsigned rounds, uint8_t *out,
                                  const uint8_t *in, size_t blocks) {
  size_t rest = blocks % (4 * LANES);
  if (rest > 2 * LANES) rest = 0;
  size_t bulk = blocks - rest;
  if (bulk > 0) chacha_by_words(input, counter, rounds, out, in, bulk);

  counter += (uint32_t)bulk, out += 64 * bulk, in += 64 * bulk;
  if (rest > LANES) {
    chacha_by_rows(input, counter, rounds, out, in, rest, 2);
  } else if (rest > 0) {
    chacha_by_rows(input, counter, rounds, out, in, rest, 1);
  }
}
