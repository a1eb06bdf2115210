#pragma once

#include "core/bytes.h"

enum { ARGON2_BLOCK_BYTES = 1024 };

/* The blocks that one block may refer to (RFC 9106, 3.4.2). RFC 9106's lanes are called rows here, since a lane
 * is a part of a vector. */
typedef struct {
  const uint8_t *matrix;
  uint32_t row_blocks, own_row;
  uint32_t rows;         /* 1 where only its own row is allowed */
  uint32_t first_column; /* they run on from here, and wrap */
  uint32_t in_own_row, in_other_rows;
} argon2_candidates;

/* In Argon2d, and in most of Argon2id, `word` is secret, and this branches and divides on it by design. */
INLINE const uint8_t *argon2_reference(const argon2_candidates *candidates, uint64_t word) {
  uint32_t row = candidates->rows == 1 ? candidates->own_row : (uint32_t)(word >> 32) % candidates->rows;
  uint64_t count = row == candidates->own_row ? candidates->in_own_row : candidates->in_other_rows;
  uint64_t low = (uint32_t)word;
  uint32_t column = candidates->first_column + (uint32_t)(count - 1 - (count * (low * low >> 32) >> 32));
  if (column >= candidates->row_blocks) column -= candidates->row_blocks;
  return candidates->matrix + ((size_t)row * candidates->row_blocks + column) * ARGON2_BLOCK_BYTES;
}

/* wasm has no prefetch, but loads that nothing waits for are under way together too. */
INLINE void argon2_prefetch(const uint8_t *block) {
  UNROLL for (size_t at = 0; at < ARGON2_BLOCK_BYTES; at += 64) {
#ifdef __wasm_simd128__
    (void)*(const volatile uint8_t *)(block + at);
#else
    __builtin_prefetch(block + at);
#endif
  }
}

/* RFC 9106's G of `previous` and `reference`, which replaces `out` or is XORed into it.
 * The result's first word picks the next reference from `next`, unless that is null. That word is ready when about
 * half of the work is left, which is time enough to fetch the block from memory. */
typedef void argon2_kernel(uint8_t *restrict out, const uint8_t *previous, const uint8_t *reference, bool keeps_old,
                           const argon2_candidates *next);

argon2_kernel argon2_portable, argon2_simd128, argon2_neon, argon2_avx2, argon2_avx512;
