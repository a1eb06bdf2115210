#include "simd128/vector.h"

#include "vector/chacha_apart.h"

/* chacha_apart with its end as a loop, which saves a bundle 300 bytes. */
void chacha_apart_simd128(const chacha_blocks_apart *blocks) {
  vec x[16];
  permute_apart(x, blocks);
  _Pragma("nounroll") for (int row = 0; row < 4; row++) {
    vec sums[4];
    UNROLL for (int i = 0; i < 4; i++)
      sums[i] = vec_add32(x[4 * row + i], vec_load(blocks->words[4 * row + i]));
    transpose_words(sums);
    UNROLL for (int i = 0; i < 4; i++)
      vec_store(blocks->data[i] + 16 * row, vec_xor(vec_load(blocks->data[i] + 16 * row), sums[i]));
  }
}
