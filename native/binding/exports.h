/* Every algorithm that JavaScript can call: X(family, name) stands for the `name_algorithm` of a
 * core file. Its place in the list is its number, and its family is the wasm module that holds it.
 * scripts/lib/exports.ts reads this list too. */
#pragma once

#include "core/algorithm.h"

#define ALGORITHMS(X)                                                                                                  \
  X(chacha, chacha)                                                                                                    \
  X(chacha, poly1305)                                                                                                  \
  X(chacha, chacha_poly1305)                                                                                           \
  X(sha2, hmac_sha512)                                                                                                 \
  X(compare, compare)

#define DECLARE_ALGORITHM(family, name) extern const algorithm name##_algorithm;
ALGORITHMS(DECLARE_ALGORITHM)

#define NUMBER_ALGORITHM(family, name) ALGORITHM_##name,
enum { ALGORITHMS(NUMBER_ALGORITHM) ALGORITHM_COUNT };
