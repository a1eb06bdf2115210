/* Salsa20's rounds, on words of any type that has + and ^. */
#pragma once

#include "core/bytes.h"

#define SALSA_QUARTER_ROUND(x, rotl, a, b, c, d)                                                                       \
  (x[b] ^= rotl(x[a] + x[d], 7), x[c] ^= rotl(x[b] + x[a], 9), x[d] ^= rotl(x[c] + x[b], 13),                          \
   x[a] ^= rotl(x[d] + x[c], 18))

#define SALSA_COLUMN_ROUND(x, rotl)                                                                                    \
  (SALSA_QUARTER_ROUND(x, rotl, 0, 4, 8, 12), SALSA_QUARTER_ROUND(x, rotl, 5, 9, 13, 1),                               \
   SALSA_QUARTER_ROUND(x, rotl, 10, 14, 2, 6), SALSA_QUARTER_ROUND(x, rotl, 15, 3, 7, 11))

#define SALSA_ROW_ROUND(x, rotl)                                                                                       \
  (SALSA_QUARTER_ROUND(x, rotl, 0, 1, 2, 3), SALSA_QUARTER_ROUND(x, rotl, 5, 6, 7, 4),                                 \
   SALSA_QUARTER_ROUND(x, rotl, 10, 11, 8, 9), SALSA_QUARTER_ROUND(x, rotl, 15, 12, 13, 14))

INLINE void salsa_permute(uint32_t x[16], unsigned rounds) {
  for (unsigned round = 0; round < rounds; round += 2) {
    SALSA_COLUMN_ROUND(x, rotl32);
    SALSA_ROW_ROUND(x, rotl32);
  }
}
