#include "simd128/vector.h"

#include "vector/chacha_multi_buffer.h"

/* chacha_multi_buffer with its end as a loop, which saves a bundle 300 bytes. */
void chacha_multi_buffer_simd128(const chacha_multi_buffer_blocks *blocks) {
  vec x[16];
  permute_multi_buffer(x, blocks);
  _Pragma("nounroll") for (int row = 0; row < 4; row++) {
    vec sums[4];
    UNROLL for (int i = 0; i < 4; i++)
      sums[i] = vec_add32(x[4 * row + i], vec_load(blocks->words[4 * row + i]));
    transpose_words(sums);
    UNROLL for (int i = 0; i < 4; i++)
      vec_store(blocks->data[i] + 16 * row, vec_xor(vec_load(blocks->data[i] + 16 * row), sums[i]));
  }
}
