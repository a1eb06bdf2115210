#include "avx2/vector.h"

typedef uint64_t limb;
typedef limb quad __attribute__((vector_size(32)));
typedef quad columns;

VECTOR_INLINE columns add_products(columns sums, quad a, quad b) {
  sums += (columns)_mm256_mul_epu32((vec)a, (vec)b);
  PIN(sums);
  return sums;
}

VECTOR_INLINE quad times19(quad a) { return (quad)_mm256_mul_epu32((vec)a, vec_splat64(19)); }
VECTOR_INLINE quad narrow(columns sums) { return sums; }

VECTOR_INLINE void carry_into(columns *high, columns *low, int bits, bool wraps) {
  columns carry = *low >> bits;
  *low &= (UINT64_C(1) << bits) - 1;
  *high += wraps ? carry + (carry << 1) + (carry << 4) : carry;
}

#include "vector/field25519.h"

KERNEL void x25519_ladder_avx2(field25519 x, field25519 z, const uint8_t scalar[32], const field25519 u) {
  ladder_by_fours(x, z, scalar, u);
}
