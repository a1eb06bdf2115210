#include "kernels/salsa.h"
#include "portable/salsa_rounds.h"

void salsa_portable(const uint32_t input[16], unsigned rounds, uint8_t *out, const uint8_t *in, size_t blocks) {
  for (uint32_t counter = input[8]; blocks > 0; blocks--, counter++, out += 64, in += 64) {
    uint32_t x[16];
    UNROLL for (int i = 0; i < 16; i++)
      x[i] = i == 8 ? counter : input[i];
    salsa_permute(x, rounds);
    UNROLL for (int i = 0; i < 16; i++)
      store32(out + 4 * i, load32(in + 4 * i) ^ (x[i] + (i == 8 ? counter : input[i])));
  }
}

/* The diagonal, then the words that held the nonce, with no feed-forward. */
void hsalsa20_portable(uint32_t subkey[8], const uint32_t input[16]) {
  uint32_t x[16];
  UNROLL for (int i = 0; i < 16; i++)
    x[i] = input[i];
  salsa_permute(x, 20);
  UNROLL for (int i = 0; i < 4; i++)
    subkey[i] = x[5 * i], subkey[4 + i] = x[6 + i];
}
