/* One Keccak state for wasm. It is scalar, since SIMD128 has no rotation. Wasm also lacks and-not, so six
 * words are kept complemented, which turns most of chi's into a plain AND or OR. */
#include "kernels/keccak.h"

/* Theta's last step, then rho. Pi is in the choice of each row's five. */
#define B(i, count) rotr64(a[i] ^ d[i % 5], 64 - count)
#define ROW(y, b0, b1, b2, b3, b4, ...)                                                                                \
  do {                                                                                                                 \
    const uint64_t p = b0, q = b1, r = b2, s = b3, t = b4, row[5] = {__VA_ARGS__};                                     \
    UNROLL for (int x = 0; x < 5; x++)                                                                                 \
      next[5 * y + x] = row[x];                                                                                        \
  } while (0)

INLINE void complemented_round(uint64_t *next, const uint64_t *a, uint64_t constant) {
  uint64_t parity[5], d[5];
  UNROLL for (int x = 0; x < 5; x++)
    parity[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
  UNROLL for (int x = 0; x < 5; x++)
    d[x] = parity[(x + 4) % 5] ^ rotr64(parity[(x + 1) % 5], 63);
  ROW(0, a[0] ^ d[0], B(6, 44), B(12, 43), B(18, 21), B(24, 14), p ^ (q | r) ^ constant, q ^ (~r | s), r ^ (s & t),
      s ^ (t | p), t ^ (p & q));
  ROW(1, B(3, 28), B(9, 20), B(10, 3), B(16, 45), B(22, 61), p ^ (q | r), q ^ (r & s), r ^ (s | ~t), s ^ (t | p),
      t ^ (p & q));
  ROW(2, B(1, 1), B(7, 6), B(13, 25), B(19, 8), B(20, 18), p ^ (q | r), q ^ (r & s), r ^ (~s & t), ~s ^ (t | p),
      t ^ (p & q));
  ROW(3, B(4, 27), B(5, 36), B(11, 10), B(17, 15), B(23, 56), p ^ (q & r), q ^ (r | s), r ^ (~s | t), ~s ^ (t & p),
      t ^ (p | q));
  ROW(4, B(2, 62), B(8, 55), B(14, 39), B(15, 41), B(21, 2), p ^ (~q & r), ~q ^ (r | s), r ^ (s & t), s ^ (t | p),
      t ^ (p & q));
}

INLINE void complement(uint64_t *a) {
  a[1] = ~a[1], a[2] = ~a[2], a[8] = ~a[8], a[12] = ~a[12], a[17] = ~a[17], a[20] = ~a[20];
}

void keccak_wasm(uint64_t state[25], const uint8_t *in, size_t blocks, size_t rate) {
  uint64_t a[25], e[25];
  copy_bytes(a, state, sizeof a);
  complement(a);
  for (; blocks > 0; blocks--, in += rate) {
    for (size_t i = 0; i < rate / 8; i++) a[i] ^= load64(in + 8 * i);
    /* V8 spills less with one round in the loop than with two. */
    _Pragma("nounroll") for (int round = 0; round < 24; round++) {
      complemented_round(e, a, KECCAK_ROUND_CONSTANTS[round]);
      UNROLL for (int i = 0; i < 25; i++)
        a[i] = e[i];
    }
  }
  complement(a);
  copy_bytes(state, a, sizeof a);
}
