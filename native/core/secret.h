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

/* `length` is 4 or more. It goes by words from the end, and the first word overlaps the second if it must. */
INLINE uint32_t equal_tags(const uint8_t *a, const uint8_t *b, uint32_t length) {
  uint32_t difference = load32(a) ^ load32(b);
  for (; length > 4; length -= 4) difference |= load32(a + length - 4) ^ load32(b + length - 4);
  return is_zero64(difference);
}

/* The same steps. The barrier keeps a compiler from vectorising so short a loop. */
INLINE void copy_tag(uint8_t *out, const uint8_t *tag, uint32_t length) {
  store32(out, load32(tag));
  for (; length > 4; length = barrier32(length - 4)) store32(out + length - 4, load32(tag + length - 4));
}
