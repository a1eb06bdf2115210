/* ChaCha on both halves of an Arm core: several blocks in NEON, and one more on the integer units,
 * which would otherwise idle. */
#include "neon/vector.h"

#include "vector/chacha.h"

#ifdef __aarch64__

enum { VECTOR_BLOCKS = 4 };

INLINE void mixed_batch(const uint32_t input[16], uint32_t counter, unsigned rounds, uint8_t *out, const uint8_t *in) {
  vec x[16], counters = vec_add32(vec_splat32(counter), word_block_numbers());
  uint32_t last[16];
  UNROLL for (int i = 0; i < 16; i++)
    x[i] = i == 12 ? counters : vec_splat32(input[i]);
  load_block_input(last, input, counter + VECTOR_BLOCKS);
  for (unsigned round = 0; round < rounds; round += 2) {
    vec_column_round(x);
    column_round(last);
    vec_diagonal_round(x);
    diagonal_round(last);
  }
  feed_words_forward(x, input, counters);
  xor_word_vectors(out, in, x, VECTOR_BLOCKS);
  finish_block(out + 64 * VECTOR_BLOCKS, in + 64 * VECTOR_BLOCKS, last, input, counter + VECTOR_BLOCKS);
}

#else

/* ARMv7 has 16 vector registers: three blocks by rows fit, and four by words would spill. */
enum { VECTOR_BLOCKS = 3 };

INLINE void mixed_batch(const uint32_t input[16], uint32_t counter, unsigned rounds, uint8_t *out, const uint8_t *in) {
  vec rows[VECTOR_BLOCKS][4];
  uint32_t last[16];
  UNROLL for (unsigned i = 0; i < VECTOR_BLOCKS; i++)
    load_row_set(rows[i], input, counter + i);
  load_block_input(last, input, counter + VECTOR_BLOCKS);
  for (unsigned round = 0; round < rounds; round += 2) {
    UNROLL for (unsigned i = 0; i < VECTOR_BLOCKS; i++)
      row_set_double_round(rows[i]);
    column_round(last);
    diagonal_round(last);
  }
  UNROLL for (unsigned i = 0; i < VECTOR_BLOCKS; i++)
    finish_row_set(out + 64 * i, in + 64 * i, rows[i], input, counter + i, 1);
  finish_block(out + 64 * VECTOR_BLOCKS, in + 64 * VECTOR_BLOCKS, last, input, counter + VECTOR_BLOCKS);
}

#endif

void chacha_neon(const uint32_t input[16], unsigned rounds, uint8_t *out, const uint8_t *in, size_t blocks) {
  enum { BATCH = VECTOR_BLOCKS + 1 };
  uint32_t counter = input[12];
  for (; blocks >= BATCH; blocks -= BATCH, counter += BATCH, out += 64 * BATCH, in += 64 * BATCH) {
    mixed_batch(input, counter, rounds, out, in);
  }
  chacha_vectors(input, counter, rounds, out, in, blocks);
}
