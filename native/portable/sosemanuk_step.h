/* SOSEMANUK's shift register and state machine, with masks where the specification has tables and a choice. */
#pragma once

#include "core/secret.h"
#include "kernels/sosemanuk.h"

/* Multiplying by alpha shifts a word up a byte, and adds a multiple of the byte that fell out; dividing
 * shifts it down. Both are linear, so these, the multiples of each single bit, say everything. */
#define ALPHA_LOW_BITS 0xe19fcf13, 0x6b973726, 0xd6876e4c, 0x05a7dc98
#define ALPHA_HIGH_BITS 0x0ae71199, 0x1467229b, 0x28ce449f, 0x50358897
#define INVERSE_LOW_BITS 0x180f40cd, 0x301e8033, 0x603ca966, 0xc078fbcc
#define INVERSE_HIGH_BITS 0x29f05f31, 0x5249be62, 0xa492d5c4, 0xe18d0321

/* The multiples of all 16 values of a nibble, each shifted down by `shift` and cut to `type`. */
#define NIBBLE_TABLE(type, shift, bits) NIBBLE_SUMS(type, shift, bits)
#define NIBBLE_SUMS(type, shift, a, b, c, d)                                                                           \
  {FOUR_SUMS(type, shift, a, b, 0u), FOUR_SUMS(type, shift, a, b, c), FOUR_SUMS(type, shift, a, b, d),                 \
   FOUR_SUMS(type, shift, a, b, c ^ d)}
#define FOUR_SUMS(type, shift, a, b, rest)                                                                             \
  (type)((rest) >> shift), (type)((rest ^ a) >> shift), (type)((rest ^ b) >> shift), (type)((rest ^ a ^ b) >> shift)

/* All ones if that bit of `word` is set. */
INLINE uint32_t bit_mask(uint32_t word, int bit) {
  return barrier32((uint32_t)((int32_t)barrier32(word << (31 - bit)) >> 31));
}

/* The cell that follows s[0] to s[9]. */
INLINE uint32_t next_cell(const uint32_t *s) {
  static const uint32_t times[8] = {ALPHA_LOW_BITS, ALPHA_HIGH_BITS}, over[8] = {INVERSE_LOW_BITS, INVERSE_HIGH_BITS};
  uint32_t cell = s[0] << 8 ^ s[3] >> 8;
  UNROLL for (int i = 0; i < 8; i++)
    cell ^= (times[i] & bit_mask(s[0], 24 + i)) ^ (over[i] & bit_mask(s[3], i));
  return cell ^ s[9];
}

/* r2 + s1, or r2 + (s1 ^ s8) if r1 is odd. Each step waits for this, so r1 enters as late as it can. */
INLINE uint32_t next_r1(uint32_t r1, uint32_t r2, uint32_t s1, uint32_t s8) {
#if defined(__x86_64__) && !defined(SNOWMELT_MSAN)
  __asm__("test $1, %1\n\tcmovnz %2, %0" : "+r"(s1) : "r"(r1), "r"(s1 ^ s8) : "cc");
  return r2 + s1;
#else
  return barrier32(r2 + s1) + (((s1 ^ s8) - s1) & bit_mask(r1, 0));
#endif
}

INLINE void step_machine(uint32_t *r1, uint32_t *r2, const uint32_t *s) {
  uint32_t before = *r1;
  *r1 = next_r1(before, *r2, s[1], s[8]);
  *r2 = rotl32(before * 0x54655307, 7);
}
