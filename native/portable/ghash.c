/* GHASH and POLYVAL with integer multiplies and no table. */
#include "kernels/ghash.h"

/* A carry-less product. With three bits of every four cleared, at most eight ones meet in any
 * position, so the carries stay in the gaps and are masked away. */
INLINE uint64_t multiply32(uint32_t a, uint32_t b) {
  uint64_t product = 0;
  UNROLL for (int phase = 0; phase < 4; phase++) {
    uint64_t sum = 0;
    UNROLL for (int i = 0; i < 4; i++)
      sum ^= (uint64_t)(a & 0x11111111u << i) * (b & 0x11111111u << (phase + 4 - i) % 4);
    product |= sum & UINT64_C(0x1111111111111111) << phase;
  }
  return product;
}

/* Karatsuba, here and below: three half-size products instead of four. */
static __attribute__((noinline)) void multiply64(uint64_t product[2], uint64_t a, uint64_t b) {
  uint64_t low = multiply32((uint32_t)a, (uint32_t)b), high = multiply32((uint32_t)(a >> 32), (uint32_t)(b >> 32));
  uint64_t middle = multiply32((uint32_t)(a ^ a >> 32), (uint32_t)(b ^ b >> 32)) ^ low ^ high;
  product[0] = low ^ middle << 32;
  product[1] = high ^ middle >> 32;
}

/* a = a * b / x^128 */
static void multiply128(uint64_t a[2], const uint64_t b[2]) {
  uint64_t low[2], high[2], middle[2];
  multiply64(low, a[0], b[0]);
  multiply64(high, a[1], b[1]);
  multiply64(middle, a[0] ^ a[1], b[0] ^ b[1]);
  uint64_t w[4] = {low[0], low[1] ^ middle[0] ^ low[0] ^ high[0], high[0] ^ middle[1] ^ low[1] ^ high[1], high[1]};

  /* Adding a word times x^128 + x^127 + x^126 + x^121 + 1 clears that word. */
  UNROLL for (int i = 0; i < 2; i++) {
    w[i + 1] ^= w[i] << 63 ^ w[i] << 62 ^ w[i] << 57;
    w[i + 2] ^= w[i] ^ w[i] >> 1 ^ w[i] >> 2 ^ w[i] >> 7;
  }
  a[0] = w[2], a[1] = w[3];
}

void ghash_portable(ghash_sum *hash, const uint8_t *in, size_t blocks) {
  for (; blocks > 0; blocks--, in += 16) {
    hash->sum[0] ^= hash->order == BIG_ENDIAN_BLOCKS ? load64_be(in + 8) : load64(in);
    hash->sum[1] ^= hash->order == BIG_ENDIAN_BLOCKS ? load64_be(in) : load64(in + 8);
    multiply128(hash->sum, hash->key);
  }
}
