#include "neon/vector.h"

typedef uint32_t limb;
typedef limb quad __attribute__((vector_size(16)));

typedef struct {
  uint64x2_t half[2];
} columns;

INLINE columns add_products(columns sums, quad a, quad b) {
  return (columns){{vmlal_u32(sums.half[0], vget_low_u32((vec)a), vget_low_u32((vec)b)),
                    vmlal_u32(sums.half[1], vget_high_u32((vec)a), vget_high_u32((vec)b))}};
}

INLINE quad times19(quad a) { return a * 19; }
INLINE quad narrow(columns sums) { return (quad)vcombine_u32(vmovn_u64(sums.half[0]), vmovn_u64(sums.half[1])); }

INLINE void carry_into(columns *high, columns *low, int bits, bool wraps) {
  UNROLL for (int i = 0; i < 2; i++) {
    uint64x2_t carry = low->half[i] >> bits;
    low->half[i] &= (UINT64_C(1) << bits) - 1;
    high->half[i] += wraps ? carry + (carry << 1) + (carry << 4) : carry;
  }
}

#include "vector/field25519.h"

void x25519_ladder_neon(field25519 x, field25519 z, const uint8_t scalar[32], const field25519 u) {
  ladder_by_fours(x, z, scalar, u);
}
