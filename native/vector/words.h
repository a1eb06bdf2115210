/* A backend's vector as 32-bit words that C's own operators work on, so that it can share formulas
 * with scalar code. Include its vector.h first. */
#pragma once

typedef uint32_t words __attribute__((vector_size(16 * LANES)));

#define words_rotl(a, count) ((words)vec_rotl32((vec)(a), count))
