/* Turns vectors of state words into 64-byte blocks of output. Include a backend's vector.h first.
 *
 * A vector has LANES lanes of 128 bits. A "row set" is four vectors in which lane i holds the four
 * rows of block i. */
#pragma once

enum { VECTOR_BYTES = 16 * LANES, ROW_SET_BYTES = 64 * LANES };

/* A stream's buffers are cold, and a batch's rounds take about as long as fetching them. Asking for a
 * line past their end is harmless. */
VECTOR_INLINE void prefetch_batch(const uint8_t *out, const uint8_t *in) {
  if (LANES == 1) return;
  UNROLL for (uintptr_t at = 0; at < 4 * ROW_SET_BYTES; at += 64) {
    __builtin_prefetch((const void *)((uintptr_t)in + at));
    __builtin_prefetch((const void *)((uintptr_t)out + at));
  }
}

/* XORs the first `blocks` blocks of a row set, or all if it has fewer, into the message. */
VECTOR_INLINE void xor_row_set(uint8_t *out, const uint8_t *in, vec rows[4], size_t blocks) {
  vec_rows_to_bytes(rows);
  UNROLL for (size_t i = 0; i < 4; i++) {
    size_t offset = i * VECTOR_BYTES;
    if (offset / 64 < blocks) vec_store(out + offset, vec_xor(vec_load(in + offset), rows[i]));
  }
}

/* Transposes a 4 x 4 matrix of words in each lane. */
VECTOR_INLINE void transpose_words(vec x[4]) {
  vec low01 = vec_zip_low32(x[0], x[1]), high01 = vec_zip_high32(x[0], x[1]);
  vec low23 = vec_zip_low32(x[2], x[3]), high23 = vec_zip_high32(x[2], x[3]);
  x[0] = vec_zip_low64(low01, low23), x[1] = vec_zip_high64(low01, low23);
  x[2] = vec_zip_low64(high01, high23), x[3] = vec_zip_high64(high01, high23);
}

/* Which block each word of a vector belongs to, when a vector holds one state word of 4 * LANES
 * blocks. In this order, transposing yields row sets of consecutive blocks. */
VECTOR_INLINE vec word_block_numbers(void) {
  uint32_t numbers[4 * LANES];
  UNROLL for (unsigned i = 0; i < 4 * LANES; i++)
    numbers[i] = i % 4 * LANES + i / 4;
  return vec_load(numbers);
}

/* Lane i holds the words (i, 0, 0, 0). */
VECTOR_INLINE vec lane_block_numbers(void) {
  uint32_t numbers[4 * LANES];
  UNROLL for (unsigned i = 0; i < 4 * LANES; i++)
    numbers[i] = i % 4 == 0 ? i / 4 : 0;
  return vec_load(numbers);
}

/* XORs up to 4 * LANES blocks, given with one state word in each vector, into the message. */
VECTOR_INLINE void xor_word_vectors(uint8_t *out, const uint8_t *in, vec x[16], size_t blocks) {
  UNROLL for (int row = 0; row < 4; row++)
    transpose_words(x + 4 * row);
  UNROLL for (size_t set = 0; set < 4; set++) {
    if (set * LANES >= blocks) break;
    vec rows[4] = {x[set], x[4 + set], x[8 + set], x[12 + set]};
    xor_row_set(out + set * ROW_SET_BYTES, in + set * ROW_SET_BYTES, rows, blocks - set * LANES);
  }
}
