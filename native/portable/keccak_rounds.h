/* Keccak-f[1600] (FIPS 202, 3.3) on any type of word (the standard says "lane"): 64 bits, or a vector with one state in
 * each element. Define first: the type `word`, WORD_INLINE, word_rotl, and word_read(inputs, at), which loads the
 * word at that offset of each state's input. */
#pragma once

#include "kernels/keccak.h"

#ifndef word_xor3
#define word_xor3(a, b, c) ((a) ^ (b) ^ (c))
#define word_chi(a, b, c) ((a) ^ (~(b) & (c)))
#endif

/* Theta's last step, then rho. */
#define KECCAK_WORD(i, count) word_rotl(word_xor3(a[i], parity[(i + 4) % 5], turned[(i + 1) % 5]), count)

/* Chi. Pi is in the choice of the five words. */
#define KECCAK_ROW(y, ...)                                                                                             \
  do {                                                                                                                 \
    const word b[5] = {__VA_ARGS__};                                                                                   \
    UNROLL for (int x = 0; x < 5; x++)                                                                                 \
      next[5 * y + x] = word_chi(b[x], b[(x + 1) % 5], b[(x + 2) % 5]);                                                \
  } while (0)

WORD_INLINE void keccak_round(word next[25], const word a[25], uint64_t constant) {
  word parity[5], turned[5];
  UNROLL for (int x = 0; x < 5; x++) {
    parity[x] = word_xor3(word_xor3(a[x], a[x + 5], a[x + 10]), a[x + 15], a[x + 20]);
    turned[x] = word_rotl(parity[x], 1);
  }
  KECCAK_ROW(0, word_xor3(a[0], parity[4], turned[1]), KECCAK_WORD(6, 44), KECCAK_WORD(12, 43), KECCAK_WORD(18, 21),
             KECCAK_WORD(24, 14));
  next[0] ^= constant;
  KECCAK_ROW(1, KECCAK_WORD(3, 28), KECCAK_WORD(9, 20), KECCAK_WORD(10, 3), KECCAK_WORD(16, 45), KECCAK_WORD(22, 61));
  KECCAK_ROW(2, KECCAK_WORD(1, 1), KECCAK_WORD(7, 6), KECCAK_WORD(13, 25), KECCAK_WORD(19, 8), KECCAK_WORD(20, 18));
  KECCAK_ROW(3, KECCAK_WORD(4, 27), KECCAK_WORD(5, 36), KECCAK_WORD(11, 10), KECCAK_WORD(17, 15), KECCAK_WORD(23, 56));
  KECCAK_ROW(4, KECCAK_WORD(2, 62), KECCAK_WORD(8, 55), KECCAK_WORD(14, 39), KECCAK_WORD(15, 41), KECCAK_WORD(21, 2));
}

/* A keccak_batch_kernel, for `words` states. */
WORD_INLINE void keccak_absorb(uint64_t *states, const uint8_t *const inputs[], size_t blocks, size_t rate,
                               size_t words) {
  word a[25], e[25];
  UNROLL for (size_t i = 0; i < 25; i++) {
    a[i] = (word){0};
    copy_bytes(&a[i], states + i * words, 8 * words);
  }
  for (size_t at = 0; blocks > 0; blocks--, at += rate) {
    UNROLL for (size_t i = 0; i < KECCAK_MAX_RATE / 8; i++) {
      if (8 * i < rate) a[i] ^= word_read(inputs, at + 8 * i);
    }
    for (int round = 0; round < 24; round += 2) {
      keccak_round(e, a, KECCAK_ROUND_CONSTANTS[round]);
      keccak_round(a, e, KECCAK_ROUND_CONSTANTS[round + 1]);
    }
  }
  UNROLL for (size_t i = 0; i < 25; i++)
    copy_bytes(states + i * words, &a[i], 8 * words);
}
