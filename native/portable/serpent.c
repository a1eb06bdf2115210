/* SOSEMANUK's set-up: 24 rounds of Serpent on the nonce, with each subkey made as it is needed. */
#include "kernels/sosemanuk.h"
#include "portable/serpent_sbox.h"

#define SBOX_CASE(number)                                                                                              \
  case number:                                                                                                         \
    SERPENT_SBOX(y, in, SERPENT_S##number)                                                                             \
    break;

INLINE void substitute(uint32_t y[4], const uint32_t x[4], unsigned box) {
  const uint32_t in[4] = {x[0], x[1], x[2], x[3]};
  switch (box % 8) {
    SBOX_CASE(0) SBOX_CASE(1) SBOX_CASE(2) SBOX_CASE(3) SBOX_CASE(4) SBOX_CASE(5) SBOX_CASE(6) SBOX_CASE(7)
  }
}

static __attribute__((noinline)) void apply_sbox(uint32_t y[4], const uint32_t x[4], unsigned box) {
  substitute(y, x, box);
}

INLINE void mix(uint32_t x[4]) {
  x[0] = rotl32(x[0], 13), x[2] = rotl32(x[2], 3);
  x[1] = rotl32(x[1] ^ x[0] ^ x[2], 1), x[3] = rotl32(x[3] ^ x[2] ^ x[0] << 3, 7);
  x[0] = rotl32(x[0] ^ x[1] ^ x[3], 5), x[2] = rotl32(x[2] ^ x[3] ^ x[1] << 7, 22);
}

void sosemanuk_set_up_portable(sosemanuk_state *state, const uint8_t padded_key[32], const uint8_t nonce[16]) {
  uint32_t w[8 + 100], x[4], subkey[4], *s = state->cells;
  copy_bytes(w, padded_key, 32);
  for (uint32_t i = 0; i < 100; i++) w[i + 8] = rotl32(w[i] ^ w[i + 3] ^ w[i + 5] ^ 0x9e3779b9 ^ i ^ w[i + 7], 11);

  UNROLL for (int i = 0; i < 4; i++)
    x[i] = load32(nonce + 4 * i);
  for (unsigned round = 0;; round++) {
    if (round == 12) s[9] = x[0], s[8] = x[1], s[7] = x[2], s[6] = x[3];
    if (round == 18) state->r1 = x[0], s[4] = x[1], state->r2 = x[2], s[5] = x[3];
    apply_sbox(subkey, w + 8 + 4 * round, 3 - round);
    UNROLL for (int i = 0; i < 4; i++)
      x[i] ^= subkey[i];
    if (round == 24) break;
    apply_sbox(x, x, round);
    mix(x);
  }
  s[3] = x[0], s[2] = x[1], s[1] = x[2], s[0] = x[3];
}
