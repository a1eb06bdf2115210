/* Poly1305 four blocks at a time, in 26-bit limbs. */
#include "avx2/vector.h"

#include "portable/poly1305_limbs.h"

enum { MIN_VECTOR_BLOCKS = 20 };

/* Limbs stay below 2^28 and a multiplier's below 2^26 + 2^11, so ten products sum to under 2^60. */
typedef struct {
  vec limb[5];
} numbers, products;

typedef struct {
  vec limb[5], times5[5];
} multiplier;

VECTOR_INLINE vec low26(vec a) { return vec_and(a, vec_splat64(LIMB_MASK)); }
VECTOR_INLINE vec times5(vec a) { return vec_add64(a, vec_shl64(a, 2)); }
VECTOR_INLINE vec first_element(uint64_t word) { return _mm256_setr_epi64x((long long)word, 0, 0, 0); }
VECTOR_INLINE products as_products(numbers a) { return a; }

VECTOR_INLINE numbers from_words(vec low, vec high, vec top) {
  return (numbers){{low26(low), low26(vec_shr64(low, 26)), low26(vec_or(vec_shr64(low, 52), vec_shl64(high, 12))),
                    low26(vec_shr64(high, 14)), vec_or(vec_shr64(high, 40), vec_shl64(top, 24))}};
}

VECTOR_INLINE numbers add(numbers a, numbers b) {
  UNROLL for (int i = 0; i < 5; i++)
    a.limb[i] = vec_add64(a.limb[i], b.limb[i]);
  return a;
}

VECTOR_INLINE numbers choose(vec marks, numbers marked, numbers other) {
  UNROLL for (int i = 0; i < 5; i++)
    other.limb[i] = _mm256_blendv_epi8(other.limb[i], marked.limb[i], marks);
  return other;
}

VECTOR_INLINE multiplier as_multiplier(numbers a) {
  multiplier result;
  UNROLL for (int i = 0; i < 5; i++)
    result.limb[i] = a.limb[i], result.times5[i] = times5(a.limb[i]);
  return result;
}

VECTOR_INLINE products multiply_add(products sums, numbers a, const multiplier *by) {
  UNROLL for (int i = 0; i < 5; i++) {
    UNROLL for (int column = 0; column < 5; column++) {
      vec factor = i <= column ? by->limb[column - i] : by->times5[5 + column - i];
      sums.limb[column] = vec_add64(sums.limb[column], _mm256_mul_epu32(a.limb[i], factor));
      PIN(sums.limb[column]);
    }
  }
  return sums;
}

VECTOR_INLINE void carry_from(vec limb[5], int i) {
  vec excess = vec_shr64(limb[i], 26);
  limb[i] = low26(limb[i]);
  limb[(i + 1) % 5] = vec_add64(limb[(i + 1) % 5], i == 4 ? times5(excess) : excess);
}

/* Two chains side by side. Limbs 1 and 4 may end a little over 2^26. */
VECTOR_INLINE numbers carry(products sums) {
  carry_from(sums.limb, 0), carry_from(sums.limb, 3);
  carry_from(sums.limb, 1), carry_from(sums.limb, 4);
  carry_from(sums.limb, 2), carry_from(sums.limb, 0);
  carry_from(sums.limb, 3);
  return sums;
}

VECTOR_INLINE void add_up_elements(uint64_t words[3], numbers a) {
  uint64_t sums[5];
  UNROLL for (int i = 0; i < 5; i++) {
    __m128i pair = _mm_add_epi64(_mm256_castsi256_si128(a.limb[i]), _mm256_extracti128_si256(a.limb[i], 1));
    sums[i] = (uint64_t)_mm_cvtsi128_si64(_mm_add_epi64(pair, _mm_unpackhi_epi64(pair, pair)));
  }
  limbs_to_words(words, limbs_carry(sums));
}

VECTOR_INLINE void to_words(vec words[3], numbers a) {
  vec *limb = a.limb;
  carry_from(limb, 1), carry_from(limb, 2), carry_from(limb, 3);
  words[0] = vec_or(vec_or(limb[0], vec_shl64(limb[1], 26)), vec_shl64(limb[2], 52));
  words[1] = vec_or(vec_or(vec_shr64(limb[2], 12), vec_shl64(limb[3], 14)), vec_shl64(limb[4], 40));
  words[2] = vec_shr64(limb[4], 24);
}

#include "vector/poly1305_elements.h"

#include "vector/poly1305_multi_buffer.h"

KERNEL void poly1305_multi_buffer_avx2(poly1305_work *const work[]) { poly1305_multi_buffer(work); }

KERNEL void poly1305_avx2(poly1305_sum *sum, const uint8_t *in, size_t blocks) { poly1305_by_lanes(sum, in, blocks); }
