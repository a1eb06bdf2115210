/* Unaligned loads, stores and copies. Every supported target is little-endian. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "big-endian hosts use the wasm backend");

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 32")

INLINE void copy_bytes(void *out, const void *in, size_t length) { __builtin_memcpy(out, in, length); }

INLINE void zero_bytes(void *out, size_t length) { __builtin_memset(out, 0, length); }

INLINE size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

INLINE uint32_t load32(const uint8_t *in) {
  uint32_t word;
  copy_bytes(&word, in, sizeof word);
  return word;
}

INLINE uint64_t load64(const uint8_t *in) {
  uint64_t word;
  copy_bytes(&word, in, sizeof word);
  return word;
}

INLINE void store32(uint8_t *out, uint32_t word) { copy_bytes(out, &word, sizeof word); }

INLINE void store64(uint8_t *out, uint64_t word) { copy_bytes(out, &word, sizeof word); }

INLINE uint32_t load32_be(const uint8_t *in) { return __builtin_bswap32(load32(in)); }

INLINE void store32_be(uint8_t *out, uint32_t word) { store32(out, __builtin_bswap32(word)); }

INLINE uint64_t load64_be(const uint8_t *in) { return __builtin_bswap64(load64(in)); }

INLINE void store64_be(uint8_t *out, uint64_t word) { store64(out, __builtin_bswap64(word)); }

/* Counts run from 1 to one less than the width. */
INLINE uint32_t rotl32(uint32_t word, unsigned count) { return word << count | word >> (32 - count); }

INLINE uint64_t rotr64(uint64_t word, unsigned count) { return word >> count | word << (64 - count); }

/* `out` may be `a` or `b`. */
static inline void xor_bytes(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t length) {
  size_t i = 0;
  for (; i + 8 <= length; i += 8) store64(out + i, load64(a + i) ^ load64(b + i));
  for (; i < length; i++) out[i] = a[i] ^ b[i];
}
