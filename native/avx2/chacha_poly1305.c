#define FEATURES "avx2,bmi2"
#include "avx2/vector.h"

#include "portable/poly1305_words64.h"

#ifdef SNOWMELT_MSAN

/* MemorySanitizer takes any asm for a use of a secret. Valgrind checks the version below. */
VECTOR_INLINE void mac_step(poly1305_registers *p, const uint8_t in[16]) { poly1305_step(p, in); }

#else

/* poly1305_step, instruction for instruction. Its latency bounds the kernel, and GCC's carries make that a fifth
 * longer. */
VECTOR_INLINE void mac_step(poly1305_registers *p, const uint8_t in[16]) {
  uint64_t low_carry, high, top, product, product_carry;
  __asm__("add %[in0], %[h0]; adc %[in1], %[h1]; adc $1, %[h2];"
          "mov %[h0], %%rdx; mulx %[r0], %[h0], %[low_carry]; mulx %[r1], %[high], %[top];"
          "mov %[h1], %%rdx; mulx %[r1_folded], %[product], %[product_carry];"
          "add %[product], %[h0]; adc %[product_carry], %[low_carry];"
          "mulx %[r0], %[h1], %[product_carry];"
          "mov %[h2], %[product]; imul %[r1_folded], %[product]; imul %[r0], %[h2];"
          "add %[high], %[h1]; adc %[product_carry], %[top];"
          "add %[product], %[low_carry]; add %[low_carry], %[h1]; adc %[h2], %[top];"
          /* What is past bit 130 comes back five times. */
          "mov %k[top], %k[h2]; and $3, %k[h2]; mov %[top], %[product]; and $-4, %[product]; shr $2, %[top];"
          "add %[product], %[top]; add %[top], %[h0]; adc $0, %[h1]; adc $0, %[h2]"
          : [h0] "+&r"(p->h0), [h1] "+&r"(p->h1), [h2] "+&r"(p->h2), [low_carry] "=&r"(low_carry), [high] "=&r"(high),
            [top] "=&r"(top), [product] "=&r"(product), [product_carry] "=&r"(product_carry)
          : [in0] "m"(*(const uint8_t (*)[8])in), [in1] "m"(*(const uint8_t (*)[8])(in + 8)), [r0] "m"(p->r0),
            [r1] "m"(p->r1), [r1_folded] "m"(p->r1_folded)
          : "rdx", "cc");
}

#endif

#include "vector/chacha_poly1305.h"

KERNEL void chacha_poly1305_avx2(const uint32_t input[16], uint8_t *out, const uint8_t *in, size_t blocks,
                                 poly1305_work *work) {
  chacha_with_poly1305(input, out, in, blocks, work);
}
