/* Poly1305 eight blocks at a time, in limbs of 44, 44 and 42 bits, with IFMA's 52-bit products. */
#define MORE_FEATURES ",avx512ifma"
#include "avx512/vector.h"

#include "kernels/poly1305.h"

enum { MIN_VECTOR_BLOCKS = 16 };

#define LOW_BITS(count) ((UINT64_C(1) << (count)) - 1)

/* Limbs stay below 2^45, and a multiplier's below 2^49 even when folded: IFMA reads 52 bits. */
typedef struct {
  vec limb[3];
} numbers;

/* 2^132 = 20 modulo p, which folds the high columns down. */
typedef struct {
  vec limb[3], times20[3];
} multiplier;

/* The low 52 bits of each product, and the rest. Six of them leave `low` under 2^55 and `high` under 2^44. */
typedef struct {
  vec low[3], high[3];
} products;

VECTOR_INLINE vec low_bits(vec a, int count) { return vec_and(a, vec_splat64(LOW_BITS(count))); }
VECTOR_INLINE vec first_element(uint64_t word) { return _mm512_maskz_set1_epi64(1, (long long)word); }
VECTOR_INLINE products as_products(numbers a) { return (products){.low = {a.limb[0], a.limb[1], a.limb[2]}}; }

VECTOR_INLINE numbers from_words(vec low, vec high, vec top) {
  return (numbers){{low_bits(low, 44), low_bits(vec_or(vec_shr64(low, 44), vec_shl64(high, 20)), 44),
                    vec_or(vec_shr64(high, 24), vec_shl64(top, 40))}};
}

VECTOR_INLINE numbers add(numbers a, numbers b) {
  UNROLL for (int i = 0; i < 3; i++)
    a.limb[i] = vec_add64(a.limb[i], b.limb[i]);
  return a;
}

VECTOR_INLINE numbers choose(vec marks, numbers marked, numbers other) {
  __mmask8 mask = _mm512_movepi64_mask(marks);
  UNROLL for (int i = 0; i < 3; i++)
    other.limb[i] = _mm512_mask_mov_epi64(other.limb[i], mask, marked.limb[i]);
  return other;
}

VECTOR_INLINE multiplier as_multiplier(numbers a) {
  multiplier result;
  UNROLL for (int i = 0; i < 3; i++) {
    result.limb[i] = a.limb[i];
    result.times20[i] = vec_add64(vec_shl64(a.limb[i], 4), vec_shl64(a.limb[i], 2));
  }
  return result;
}

VECTOR_INLINE products multiply_add(products sums, numbers a, const multiplier *by) {
  UNROLL for (int i = 0; i < 3; i++) {
    UNROLL for (int column = 0; column < 3; column++) {
      vec factor = i <= column ? by->limb[column - i] : by->times20[3 + column - i];
      sums.low[column] = _mm512_madd52lo_epu64(sums.low[column], a.limb[i], factor);
      sums.high[column] = _mm512_madd52hi_epu64(sums.high[column], a.limb[i], factor);
    }
  }
  return sums;
}

/* Merges the halves, then carries all three limbs at once. The top column has no folded factor, so
 * its high half is under 2^39, and 5 * 2^10 times that is a single 52-bit product. */
VECTOR_INLINE numbers carry(products sums) {
  vec limb0 = _mm512_madd52lo_epu64(sums.low[0], sums.high[2], vec_splat64(5 << 10));
  vec limb1 = vec_add64(sums.low[1], vec_shl64(sums.high[0], 8));
  vec limb2 = vec_add64(sums.low[2], vec_shl64(sums.high[1], 8));
  return (numbers){{_mm512_madd52lo_epu64(low_bits(limb0, 44), vec_shr64(limb2, 42), vec_splat64(5)),
                    vec_add64(low_bits(limb1, 44), vec_shr64(limb0, 44)),
                    vec_add64(low_bits(limb2, 42), vec_shr64(limb1, 44))}};
}

VECTOR_INLINE void add_up_elements(uint64_t words[3], numbers a) {
  uint64_t limb[3];
  UNROLL for (int i = 0; i < 3; i++)
    limb[i] = (uint64_t)_mm512_reduce_add_epi64(a.limb[i]);
  limb[0] += 5 * (limb[2] >> 42);
  limb[1] += limb[0] >> 44;
  limb[2] = (limb[2] & LOW_BITS(42)) + (limb[1] >> 44);
  words[0] = (limb[0] & LOW_BITS(44)) | limb[1] << 44;
  words[1] = (limb[1] & LOW_BITS(44)) >> 20 | limb[2] << 24;
  words[2] = limb[2] >> 40;
}

VECTOR_INLINE void to_words(vec words[3], numbers a) {
  vec middle = vec_add64(a.limb[1], vec_shr64(a.limb[0], 44)), top = vec_add64(a.limb[2], vec_shr64(middle, 44));
  words[0] = vec_or(low_bits(a.limb[0], 44), vec_shl64(middle, 44));
  words[1] = vec_or(vec_shr64(low_bits(middle, 44), 20), vec_shl64(top, 24));
  words[2] = vec_shr64(top, 40);
}

#include "vector/poly1305_elements.h"

#include "vector/poly1305_multi_buffer.h"

KERNEL void poly1305_multi_buffer_avx512(poly1305_work *const work[]) { poly1305_multi_buffer(work); }

KERNEL void poly1305_avx512(poly1305_sum *sum, const uint8_t *in, size_t blocks) { poly1305_by_lanes(sum, in, blocks); }
