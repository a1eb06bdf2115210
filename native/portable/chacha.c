#include "kernels/chacha.h"
#include "portable/chacha_rounds.h"

INLINE void permute(uint32_t x[16], unsigned rounds) {
  for (unsigned round = 0; round < rounds; round += 2) {
    column_round(x);
    diagonal_round(x);
  }
}

void chacha_portable(const uint32_t input[16], unsigned rounds, uint8_t *out, const uint8_t *in, size_t blocks) {
  for (uint32_t counter = input[12]; blocks > 0; blocks--, counter++, out += 64, in += 64) {
    uint32_t x[16];
    load_block_input(x, input, counter);
    permute(x, rounds);
    finish_block(out, in, x, input, counter);
  }
}

void chacha_multi_buffer_portable(const chacha_multi_buffer_blocks *blocks) {
  uint32_t input[16];
  for (int i = 0; i < 16; i++) input[i] = blocks->words[i][0];
  chacha_portable(input, 20, blocks->data[0], blocks->data[0], 1);
}

void hchacha20_portable(uint32_t subkey[8], const uint32_t input[16]) {
  uint32_t x[16];
  load_block_input(x, input, input[12]);
  permute(x, 20);
  UNROLL for (int i = 0; i < 4; i++)
    subkey[i] = x[i], subkey[4 + i] = x[12 + i];
}
