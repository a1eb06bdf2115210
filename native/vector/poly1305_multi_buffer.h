/* Poly1305 with a message in each 64-bit element, each under its own key. Include it after poly1305_elements.h. */
#pragma once

/* Carries fully, and gives bits 0 to 63, 64 to 127 and the rest. */
VECTOR_INLINE void to_words(vec words[3], numbers);

/* The low and the high words of a 16-byte block for each element. */
VECTOR_INLINE void load_multi_buffer(vec words[2], const uint8_t *const blocks[ELEMENTS]) {
  const uint8_t *even[LANES], *odd[LANES];
  UNROLL for (int lane = 0; lane < LANES; lane++)
    even[lane] = blocks[2 * lane], odd[lane] = blocks[2 * lane + 1];
  vec first = vec_load_lanes(even), second = vec_load_lanes(odd);
  words[0] = vec_zip_low64(first, second), words[1] = vec_zip_high64(first, second);
}

/* The messages end together. Until a shorter one begins, it adds zero without the 2^128 bit, so its sum stays zero. */
VECTOR_INLINE void poly1305_multi_buffer(poly1305_work *const work[ELEMENTS]) {
  typedef uint64_t elements __attribute__((vector_size(16 * LANES)));
  static const uint8_t zeros[16];
  const uint8_t *blocks[ELEMENTS];
  elements lengths = {0};
  size_t longest = 0;
  UNROLL for (int e = 0; e < ELEMENTS; e++) {
    size_t length = (size_t)(work[e]->end - work[e]->next);
    lengths[e] = length, longest = length > longest ? length : longest;
    blocks[e] = (const uint8_t *)work[e]->sum->r;
  }
  vec words[3];
  load_multi_buffer(words, blocks);
  multiplier r = as_multiplier(from_words(words[0], words[1], vec_splat64(0)));

  numbers h = zero();
  for (size_t left = longest; left > 0; left -= 16) {
    UNROLL for (int e = 0; e < ELEMENTS; e++)
      blocks[e] = left <= (size_t)(work[e]->end - work[e]->next) ? work[e]->end - left : zeros;
    load_multi_buffer(words, blocks);
    vec has_begun = (vec)((left - 1 - lengths) >> 63);
    h = carry(multiply_add(as_products(zero()), add(h, from_words(words[0], words[1], has_begun)), &r));
  }

  uint64_t sums[3][ELEMENTS];
  to_words(words, h);
  UNROLL for (int i = 0; i < 3; i++)
    vec_store(sums[i], words[i]);
  UNROLL for (int e = 0; e < ELEMENTS; e++) {
    UNROLL for (int i = 0; i < 3; i++)
      work[e]->sum->h[i] = sums[i][e];
    work[e]->next = work[e]->end;
  }
}
