/* AEGIS with a block in each 128-bit vector. Include a vector.h and an aes_round first. */
#pragma once

#include "portable/aegis_steps.h"

VECTOR_INLINE void ring_rounds(vec s[8], const vec keys[8], int blocks) {
  vec last = s[blocks - 1];
  UNROLL for (int i = blocks - 1; i > 0; i--)
    s[i] = aes_round(s[i - 1], keys[i]);
  s[0] = aes_round(last, keys[0]);
}
