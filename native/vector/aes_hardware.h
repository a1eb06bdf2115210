/* The parallel AES modes over AES instructions, one block in each lane. The including file supplies
 * the vocabulary; avx2/aesni.c lists it. */
#pragma once

#include "kernels/aes.h"
#include "vector/ghash_clmul.h"

/* Counters are kept as little-endian numbers, so that the word that counts comes first. */
VECTOR_INLINE vec first_counters(const uint8_t counter[16], block_order order) {
  uint32_t offsets[4 * LANES];
  UNROLL for (unsigned i = 0; i < 4 * LANES; i++)
    offsets[i] = i % 4 == 0 ? i / 4 : 0;
  return vec_add32(reorder(vec_broadcast128(counter), order), vec_load(offsets));
}

/* Gives one vector of counters, and moves on to the next. */
VECTOR_INLINE vec take_counters(vec *counters) {
  vec taken = *counters;
  *counters = vec_add32(taken, vec_broadcast128((const uint32_t[]){LANES, 0, 0, 0}));
  return taken;
}

/* `count` is a constant here and below, so that the blocks stay in registers. */
VECTOR_INLINE void begin_counters(vec *x, int count, vec *counters, block_order order, const aes_key *key) {
  UNROLL for (int i = 0; i < count; i++)
    x[i] = aes_begin(reorder(take_counters(counters), order), key->round_keys);
}

VECTOR_INLINE void encryption_round(vec *x, int count, const aes_key *key, unsigned round) {
  UNROLL for (int i = 0; i < count; i++)
    x[i] = aes_middle(x[i], key->round_keys + round);
}

/* From `round` up to the last but one. */
VECTOR_INLINE void middle_rounds(vec *x, int count, const aes_key *key, unsigned round, unsigned rounds) {
  UNROLL for (; round < 10; round++)
    encryption_round(x, count, key, round);
  if (rounds > 10) encryption_round(x, count, key, 10), encryption_round(x, count, key, 11);
  if (rounds > 12) encryption_round(x, count, key, 12), encryption_round(x, count, key, 13);
}

/* Takes the rounds from `round` on, and XORs the result into the message. */
VECTOR_INLINE void finish_counters(vec *x, int count, const aes_key *key, unsigned round, unsigned rounds, uint8_t *out,
                                   const uint8_t *in) {
  middle_rounds(x, count, key, round, rounds);
  UNROLL for (int i = 0; i < count; i++) {
    vec_store(out + i * VECTOR_BYTES,
              vec_xor(aes_end(x[i], key->round_keys + rounds), vec_load(in + i * VECTOR_BYTES)));
  }
}

VECTOR_INLINE void ctr_bytes(const aes_key *key, vec *counters, block_order order, uint8_t *out, const uint8_t *in,
                             size_t length) {
  unsigned rounds = aes_rounds(key);
  vec x[BATCH_VECTORS];
  for (; length >= BATCH_BYTES; length -= BATCH_BYTES, out += BATCH_BYTES, in += BATCH_BYTES) {
    begin_counters(x, BATCH_VECTORS, counters, order, key);
    finish_counters(x, BATCH_VECTORS, key, 1, rounds, out, in);
  }
  for (; length > 0; length -= 64, out += 64, in += 64) {
    begin_counters(x, 4 / LANES, counters, order, key);
    finish_counters(x, 4 / LANES, key, 1, rounds, out, in);
  }
}

KERNEL void NAMED(aes_ctr)(const aes_key *key, const uint8_t counter[16], block_order order, uint8_t *out,
                           const uint8_t *in, size_t blocks) {
  vec counters = first_counters(counter, order);
  ctr_bytes(key, &counters, order, out, in, 64 * blocks);
}

/* Encrypts one batch while it hashes another, a vector between rounds: they use different units. */
VECTOR_INLINE vec gcm_batch(const aes_key *key, unsigned rounds, vec *counters, block_order order, vec sum,
                            const vec powers[BATCH_VECTORS], uint8_t *out, const uint8_t *in, const uint8_t *hashed) {
  vec x[BATCH_VECTORS];
  begin_counters(x, BATCH_VECTORS, counters, order, key);
  product total = multiply_wide(vec_xor(load_numbers(hashed, order), sum), powers[BATCH_VECTORS - 1]);
  UNROLL for (unsigned i = 1; i < BATCH_VECTORS; i++) {
    encryption_round(x, BATCH_VECTORS, key, i);
    add_product(&total, load_numbers(hashed + i * VECTOR_BYTES, order), powers[BATCH_VECTORS - 1 - i]);
    PIN(total.low), PIN(total.middle), PIN(total.high);
  }
  sum = fold_lanes(reduce(total));
  PIN(sum);
  finish_counters(x, BATCH_VECTORS, key, BATCH_VECTORS, rounds, out, in);
  return sum;
}

/* It hashes either the batch that it is about to overwrite, or the one that it wrote last. */
KERNEL void NAMED(aes_gcm)(const aes_key *key, const uint8_t counter[16], ghash_sum *hash, uint8_t *out,
                           const uint8_t *in, size_t blocks, bool hashes_input) {
  size_t length = 64 * blocks, done = hashes_input ? 0 : smaller(length, BATCH_BYTES), hashed = 0;
  const uint8_t *text = hashes_input ? in : out;
  unsigned rounds = aes_rounds(key);
  block_order order = hash->order;
  vec powers[BATCH_VECTORS], counters = first_counters(counter, order), sum = load_first_lane(hash->sum);
  make_powers(powers, hash, length / VECTOR_BYTES);

  ctr_bytes(key, &counters, order, out, in, done);
  for (; length - done >= BATCH_BYTES; done += BATCH_BYTES, hashed += BATCH_BYTES) {
    sum = gcm_batch(key, rounds, &counters, order, sum, powers, out + done, in + done, text + hashed);
  }
  if (!hashes_input) ctr_bytes(key, &counters, order, out + done, in + done, length - done);
  store_first_lane(hash->sum, hash_bytes(sum, powers, order, text + hashed, length - hashed));
  if (hashes_input) ctr_bytes(key, &counters, order, out + done, in + done, length - done);
}

/* Stores from the last vector back, so that in place each still finds the ciphertext before it. */
VECTOR_INLINE void cbc_decrypt_vectors(int count, const aes_key *inverse, unsigned rounds, uint8_t chain[16],
                                       uint8_t *out, const uint8_t *in) {
  vec x[BATCH_VECTORS], first_chain = shift_in_block(chain, vec_load(in));
  copy_bytes(chain, in + count * VECTOR_BYTES - 16, 16);
  UNROLL for (int i = 0; i < count; i++)
    x[i] = aes_begin(vec_load(in + i * VECTOR_BYTES), inverse->round_keys);
  UNROLL for (unsigned round = 1; round < 14; round++) {
    if (round >= 10 && round >= rounds) break;
    UNROLL for (int i = 0; i < count; i++)
      x[i] = aes_inverse_middle(x[i], inverse->round_keys + round);
  }
  UNROLL for (int i = count - 1; i >= 0; i--) {
    vec before = i == 0 ? first_chain : vec_load(in + i * VECTOR_BYTES - 16);
    vec_store(out + i * VECTOR_BYTES, vec_xor(aes_inverse_end(x[i], inverse->round_keys + rounds), before));
  }
}

KERNEL void NAMED(aes_cbc_decrypt)(const aes_key *key, uint8_t chain[16], uint8_t *out, const uint8_t *in,
                                   size_t blocks) {
  if (blocks >= LANES) {
    /* The keys of the equivalent inverse cipher (FIPS 197, 5.3.5). */
    unsigned rounds = aes_rounds(key);
    aes_key inverse;
    copy_bytes(inverse.round_keys[0], key->round_keys[rounds], 16);
    for (unsigned i = 1; i < rounds; i++) inverse_mix_key(inverse.round_keys[i], key->round_keys[rounds - i]);
    copy_bytes(inverse.round_keys[rounds], key->round_keys[0], 16);

    for (; blocks >= BATCH_BYTES / 16; blocks -= BATCH_BYTES / 16, out += BATCH_BYTES, in += BATCH_BYTES) {
      cbc_decrypt_vectors(BATCH_VECTORS, &inverse, rounds, chain, out, in);
    }
    for (; blocks >= LANES; blocks -= LANES, out += VECTOR_BYTES, in += VECTOR_BYTES) {
      cbc_decrypt_vectors(1, &inverse, rounds, chain, out, in);
    }
  }
  if (blocks > 0) ONE_LANE(aes_cbc_decrypt)(key, chain, out, in, blocks);
}
