/* scrypt's BlockMix (RFC 7914, 4). Each Salsa20/8 waits for the one before, so vectors have nothing to share out. */
#include "kernels/scrypt.h"
#include "portable/salsa_rounds.h"

void block_mix_portable(uint8_t *restrict out, const uint8_t *restrict in, size_t r) {
  const uint8_t *previous = in + 128 * r - 64;
  for (size_t i = 0; i < 2 * r; i++) {
    uint8_t *next = out + 64 * (i / 2 + i % 2 * r);
    uint32_t start[16], x[16];
    UNROLL for (size_t j = 0; j < 16; j++)
      x[j] = start[j] = load32(previous + 4 * j) ^ load32(in + 64 * i + 4 * j);
    salsa_permute(x, 8);
    UNROLL for (size_t j = 0; j < 16; j++)
      store32(next + 4 * j, x[j] + start[j]);
    previous = next;
  }
}
