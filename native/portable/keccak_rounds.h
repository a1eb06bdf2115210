/* Keccak-f[1600] (FIPS 202, 3.3) on any type of lane: a 64-bit word, or a vector with one state in each
 * element. Define first: the type `lane`, LANE_INLINE, lane_rotl, and lane_read(in), which loads the
 * word at `in` and, for further states, those BATCH_SLOT_BYTES apart. */
#pragma once

#include "kernels/keccak.h"

#ifndef lane_xor3
#define lane_xor3(a, b, c) ((a) ^ (b) ^ (c))
#define lane_chi(a, b, c) ((a) ^ (~(b) & (c)))
#endif

/* Theta's last step, then rho. */
#define KECCAK_LANE(i, count) lane_rotl(lane_xor3(a[i], parity[(i + 4) % 5], turned[(i + 1) % 5]), count)

/* Chi. Pi is in the choice of the five lanes. */
#define KECCAK_ROW(y, ...)                                                                                             \
  do {                                                                                                                 \
    const lane b[5] = {__VA_ARGS__};                                                                                   \
    UNROLL for (int x = 0; x < 5; x++)                                                                                 \
      next[5 * y + x] = lane_chi(b[x], b[(x + 1) % 5], b[(x + 2) % 5]);                                                \
  } while (0)

LANE_INLINE void keccak_round(lane next[25], const lane a[25], uint64_t constant) {
  lane parity[5], turned[5];
  UNROLL for (int x = 0; x < 5; x++) {
    parity[x] = lane_xor3(lane_xor3(a[x], a[x + 5], a[x + 10]), a[x + 15], a[x + 20]);
    turned[x] = lane_rotl(parity[x], 1);
  }
  KECCAK_ROW(0, lane_xor3(a[0], parity[4], turned[1]), KECCAK_LANE(6, 44), KECCAK_LANE(12, 43), KECCAK_LANE(18, 21),
             KECCAK_LANE(24, 14));
  next[0] ^= constant;
  KECCAK_ROW(1, KECCAK_LANE(3, 28), KECCAK_LANE(9, 20), KECCAK_LANE(10, 3), KECCAK_LANE(16, 45), KECCAK_LANE(22, 61));
  KECCAK_ROW(2, KECCAK_LANE(1, 1), KECCAK_LANE(7, 6), KECCAK_LANE(13, 25), KECCAK_LANE(19, 8), KECCAK_LANE(20, 18));
  KECCAK_ROW(3, KECCAK_LANE(4, 27), KECCAK_LANE(5, 36), KECCAK_LANE(11, 10), KECCAK_LANE(17, 15), KECCAK_LANE(23, 56));
  KECCAK_ROW(4, KECCAK_LANE(2, 62), KECCAK_LANE(8, 55), KECCAK_LANE(14, 39), KECCAK_LANE(15, 41), KECCAK_LANE(21, 2));
}

/* A keccak_kernel, for states that are `words` words apart in the lane type. */
LANE_INLINE void keccak_absorb(uint64_t *states, const uint8_t *in, size_t blocks, size_t rate, size_t words) {
  lane a[25], e[25];
  UNROLL for (size_t i = 0; i < 25; i++) {
    a[i] = (lane){0};
    copy_bytes(&a[i], states + i * words, 8 * words);
  }
  for (; blocks > 0; blocks--, in += rate) {
    UNROLL for (size_t i = 0; i < KECCAK_MAX_RATE / 8; i++) {
      if (8 * i < rate) a[i] ^= lane_read(in + 8 * i);
    }
    for (int round = 0; round < 24; round += 2) {
      keccak_round(e, a, KECCAK_ROUND_CONSTANTS[round]);
      keccak_round(a, e, KECCAK_ROUND_CONSTANTS[round + 1]);
    }
  }
  UNROLL for (size_t i = 0; i < 25; i++)
    copy_bytes(states + i * words, &a[i], 8 * words);
}
