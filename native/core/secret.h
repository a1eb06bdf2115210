/* What keeps secrets out of branches. */
#pragma once

#include "core/bytes.h"

/* Hides a value from the optimiser, which could otherwise turn a mask back into a branch. */
INLINE uint32_t barrier32(uint32_t value) {
#ifdef SNOWMELT_MSAN
  volatile uint32_t hidden = value; /* MemorySanitizer takes any asm for a use of the secret */
  return hidden;
#else
  __asm__("" : "+r"(value));
  return value;
#endif
}

/* All ones if `bit` is 1, zero if it is 0. */
INLINE uint32_t mask32(uint32_t bit) { return barrier32(0 - barrier32(bit)); }

INLINE uint64_t mask64(uint32_t bit) {
  uint64_t half = mask32(bit);
  return half << 32 | half;
}

/* 1 if `value` is zero, else 0. */
INLINE uint32_t is_zero64(uint64_t value) {
  uint64_t folded = barrier32((uint32_t)value | (uint32_t)(value >> 32));
  return (uint32_t)((folded - 1) >> 63);
}

INLINE uint32_t equal_16_bytes(const uint8_t *a, const uint8_t *b) {
  return is_zero64((load64(a) ^ load64(b)) | (load64(a + 8) ^ load64(b + 8)));
}

/* `length` is a positive multiple of 16. */
INLINE uint32_t equal_tags(const uint8_t *a, const uint8_t *b, uint32_t length) {
  uint32_t verdict = 1, at = 0;
  do verdict &= equal_16_bytes(a + at, b + at);
  while ((at += 16) < length);
  return verdict;
}
