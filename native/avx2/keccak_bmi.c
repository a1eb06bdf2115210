/* One Keccak state on the integer units, with and-not and a rotation that keeps its source. AVX2 has neither
 * a rotation nor enough registers to help a single state. */
#define KERNEL __attribute__((target("bmi,bmi2")))
#define WORD_INLINE INLINE KERNEL
#include "portable/keccak_words.h"

#ifdef SNOWMELT_MSAN

/* MemorySanitizer takes any asm for a use of a secret. Valgrind checks the version below. */
KERNEL void keccak_bmi(uint64_t state[25], const uint8_t *in, size_t blocks, size_t rate) {
  keccak_absorb(state, &in, blocks, rate, 1);
}

#else

/* Left to themselves, compilers keep part of the state in registers, and lose a sixth to moving it in and out. Here
 * the state stays in memory, and each word is read and written once, but for the parities. */

/* Theta's last step, then rho. */
#define TAKE(i, count)                                                                                                 \
  __extension__({                                                                                                      \
    word taken;                                                                                                        \
    __asm__ volatile("mov %1, %0; xor %2, %0" : "=&r"(taken) : "m"(a[i]), "r"(d[i % 5]) : "cc");                       \
    count == 0 ? taken : word_rotl(taken, count);                                                                      \
  })

/* Chi. Pi is in the choice of the five words. */
WORD_INLINE void put_row(word row[5], word parity[5], bool is_last, uint64_t constant, const word b[5]) {
  UNROLL for (int x = 0; x < 5; x++) {
    word value;
    __asm__ volatile("andn %2, %1, %0; xor %3, %0"
                     : "=&r"(value)
                     : "r"(b[(x + 1) % 5]), "r"(b[(x + 2) % 5]), "r"(b[x])
                     : "cc");
    if (x == 0) value ^= constant;
    __asm__ volatile("mov %1, %0" : "=m"(row[x]) : "r"(value));
    if (is_last) parity[x] = value;
  }
}

/* `parity` comes as the last row of `a`, and leaves as that of `next`. */
WORD_INLINE void round_in_memory(word next[25], const word a[25], word parity[5], const uint64_t *constant) {
  word d[5];
  UNROLL for (int i = 0; i < 20; i++)
    __asm__ volatile("xor %1, %0" : "+r"(parity[i % 5]) : "m"(a[i]) : "cc");
  UNROLL for (int x = 0; x < 5; x++)
    d[x] = parity[(x + 4) % 5] ^ word_rotl(parity[(x + 1) % 5], 1);
  put_row(next, parity, false, *constant, (word[]){TAKE(0, 0), TAKE(6, 44), TAKE(12, 43), TAKE(18, 21), TAKE(24, 14)});
  put_row(next + 5, parity, false, 0, (word[]){TAKE(3, 28), TAKE(9, 20), TAKE(10, 3), TAKE(16, 45), TAKE(22, 61)});
  put_row(next + 10, parity, false, 0, (word[]){TAKE(1, 1), TAKE(7, 6), TAKE(13, 25), TAKE(19, 8), TAKE(20, 18)});
  put_row(next + 15, parity, false, 0, (word[]){TAKE(4, 27), TAKE(5, 36), TAKE(11, 10), TAKE(17, 15), TAKE(23, 56)});
  put_row(next + 20, parity, true, 0, (word[]){TAKE(2, 62), TAKE(8, 55), TAKE(14, 39), TAKE(15, 41), TAKE(21, 2)});
}

KERNEL void keccak_bmi(uint64_t state[25], const uint8_t *in, size_t blocks, size_t rate) {
  word a[25], e[25];
  copy_bytes(a, state, sizeof a);
  for (; blocks > 0; blocks--, in += rate) {
    UNROLL for (size_t i = 0; i < KECCAK_MAX_RATE / 8; i++) {
      if (8 * i < rate) a[i] ^= load64(in + 8 * i);
    }
    word parity[5] = {a[20], a[21], a[22], a[23], a[24]};
    for (const uint64_t *constant = KECCAK_ROUND_CONSTANTS; constant < KECCAK_ROUND_CONSTANTS + 24; constant += 2) {
      round_in_memory(e, a, parity, constant);
      round_in_memory(a, e, parity, constant + 1);
    }
  }
  copy_bytes(state, a, sizeof a);
}

#endif
