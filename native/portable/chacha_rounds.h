/* ChaCha's rounds on ordinary words (RFC 8439, 2.1 to 2.3). */
#pragma once

#include "core/bytes.h"

INLINE void quarter_round(uint32_t x[16], int a, int b, int c, int d) {
  x[a] += x[b], x[d] = rotl32(x[d] ^ x[a], 16);
  x[c] += x[d], x[b] = rotl32(x[b] ^ x[c], 12);
  x[a] += x[b], x[d] = rotl32(x[d] ^ x[a], 8);
  x[c] += x[d], x[b] = rotl32(x[b] ^ x[c], 7);
}

INLINE void column_round(uint32_t x[16]) {
  quarter_round(x, 0, 4, 8, 12);
  quarter_round(x, 1, 5, 9, 13);
  quarter_round(x, 2, 6, 10, 14);
  quarter_round(x, 3, 7, 11, 15);
}

INLINE void diagonal_round(uint32_t x[16]) {
  quarter_round(x, 0, 5, 10, 15);
  quarter_round(x, 1, 6, 11, 12);
  quarter_round(x, 2, 7, 8, 13);
  quarter_round(x, 3, 4, 9, 14);
}

INLINE void load_block_input(uint32_t x[16], const uint32_t input[16], uint32_t counter) {
  UNROLL for (int i = 0; i < 16; i++)
    x[i] = i == 12 ? counter : input[i];
}

/* The feed-forward, then the XOR with one block of the message. */
INLINE void finish_block(uint8_t *out, const uint8_t *in, const uint32_t x[16], const uint32_t input[16],
                         uint32_t counter) {
  UNROLL for (int i = 0; i < 16; i++)
    store32(out + 4 * i, load32(in + 4 * i) ^ (x[i] + (i == 12 ? counter : input[i])));
}
