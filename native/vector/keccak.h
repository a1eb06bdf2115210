/* Keccak with one state in each 64-bit element. Include a backend's vector.h first. */
#pragma once

#include "kernels/keccak.h"

enum { STATES = 2 * LANES };

typedef uint64_t word __attribute__((vector_size(8 * STATES)));
#define WORD_INLINE VECTOR_INLINE
#define word_rotl(a, count) ((word)vec_rotl64((vec)(a), count))

/* Not a gather instruction, which microcode fixes have made slow on many CPUs. */
VECTOR_INLINE word word_read(const uint8_t *const inputs[], size_t at) {
  word words = {0};
  UNROLL for (int i = 0; i < STATES; i++)
    words[i] = load64(inputs[i] + at);
  return words;
}

#include "portable/keccak_rounds.h"
