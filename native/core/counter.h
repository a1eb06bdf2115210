/* The 64-bit block counter of ChaCha and Salsa20. */
#pragma once

#include "core/keystream.h"

/* `initial` is the input for block 0, whose words `low` and `low + 1` count. The work is split where
 * the low word wraps, so that no kernel has to carry. */
INLINE void count_blocks(counted_kernel *kernel, const uint32_t initial[16], int low, unsigned rounds, uint64_t block,
                         uint8_t *out, const uint8_t *in, size_t blocks) {
  uint32_t input[16];
  copy_bytes(input, initial, sizeof input);
  while (blocks > 0) {
    uint64_t before_wrap = (UINT64_C(1) << 32) - (uint32_t)block;
    size_t count = blocks < before_wrap ? blocks : (size_t)before_wrap;
    input[low] = (uint32_t)block;
    input[low + 1] = initial[low + 1] + (uint32_t)(block >> 32);
    kernel(input, rounds, out, in, count);
    block += count, blocks -= count;
    out += count * BLOCK_BYTES, in += count * BLOCK_BYTES;
  }
}
