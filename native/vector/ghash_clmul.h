/* GHASH and POLYVAL with a carry-less multiply, one block in each lane and one reduction for a batch of vectors.
 * The including file supplies the vocabulary; avx2/aesni.c lists it. */
#pragma once

#include "kernels/ghash.h"

enum { BATCH_VECTORS = 8, VECTOR_BYTES = 16 * LANES, BATCH_BYTES = BATCH_VECTORS * VECTOR_BYTES };

typedef struct {
  vec low, middle, high;
} product;

VECTOR_INLINE product multiply_wide(vec a, vec b) {
  return (product){clmul(a, 0, b, 0), vec_xor(clmul(a, 0, b, 1), clmul(a, 1, b, 0)), clmul(a, 1, b, 1)};
}

VECTOR_INLINE void add_product(product *sum, vec a, vec b) {
  product term = multiply_wide(a, b);
  *sum = (product){vec_xor(sum->low, term.low), vec_xor(sum->middle, term.middle), vec_xor(sum->high, term.high)};
}

/* Divides by x^128, a word at a time. */
VECTOR_INLINE vec reduce(product x) {
  vec modulus = vec_broadcast128((const uint64_t[]){0xc200000000000000, 0});
  vec middle = vec_xor(vec_xor(x.middle, swap_halves(x.low)), clmul(x.low, 0, modulus, 0));
  return vec_xor(vec_xor(x.high, swap_halves(middle)), clmul(middle, 0, modulus, 0));
}

VECTOR_INLINE vec multiply(vec a, vec b) { return reduce(multiply_wide(a, b)); }

/* powers[i] weights the vector that has i more after it: its lanes hold the key to the powers
 * (i + 1) * LANES down to i * LANES + 1. Makes the first `count`, by doubling. */
VECTOR_INLINE void make_powers(vec powers[BATCH_VECTORS], const ghash_sum *hash, size_t count) {
  vec stride = vec_broadcast128(hash->key);
  powers[0] = stride;
  UNROLL for (int known = 1; known < LANES; known *= 2) {
    powers[0] = blend_lanes(known, multiply(powers[0], stride), powers[0]);
    stride = multiply(stride, stride);
  }
  UNROLL for (size_t i = 1; i < BATCH_VECTORS; i++) {
    size_t known = i < 2 ? 1 : i < 4 ? 2 : 4;
    if (i == known && i > 1 && i < count) stride = multiply(stride, stride);
    powers[i] = i < count ? multiply(powers[i - known], stride) : stride;
  }
}

/* Turns each block into a little-endian number, or back. */
VECTOR_INLINE vec reorder(vec x, block_order order) { return shuffle_lanes(x, vec_broadcast128(shuffle_for(order))); }

VECTOR_INLINE vec load_numbers(const uint8_t *in, block_order order) { return reorder(vec_load(in), order); }

/* `sum` is in the first lane, with zeros after it. Takes one to BATCH_VECTORS vectors. */
VECTOR_INLINE vec hash_vectors(vec sum, const vec powers[BATCH_VECTORS], block_order order, const uint8_t *in,
                               size_t count) {
  product total = multiply_wide(vec_xor(load_numbers(in, order), sum), powers[count - 1]);
  _Pragma("GCC unroll 7") for (size_t i = 1; i < count; i++) {
    add_product(&total, load_numbers(in + i * VECTOR_BYTES, order), powers[count - 1 - i]);
    PIN(total.low), PIN(total.middle), PIN(total.high);
  }
  return fold_lanes(reduce(total));
}

VECTOR_INLINE vec hash_bytes(vec sum, const vec powers[BATCH_VECTORS], block_order order, const uint8_t *in,
                             size_t length) {
  for (; length >= BATCH_BYTES; length -= BATCH_BYTES, in += BATCH_BYTES)
    sum = hash_vectors(sum, powers, order, in, BATCH_VECTORS);
  return length > 0 ? hash_vectors(sum, powers, order, in, length / VECTOR_BYTES) : sum;
}

KERNEL void NAMED(ghash)(ghash_sum *hash, const uint8_t *in, size_t blocks) {
  size_t vectors = blocks / LANES;
  if (vectors > 0) {
    vec powers[BATCH_VECTORS];
    make_powers(powers, hash, vectors);
    store_first_lane(hash->sum,
                     hash_bytes(load_first_lane(hash->sum), powers, hash->order, in, vectors * VECTOR_BYTES));
  }
  if (blocks % LANES > 0) ONE_LANE(ghash)(hash, in + vectors * VECTOR_BYTES, blocks % LANES);
}
