/* AES-CTR and GHASH on many short messages under one key. Include it after aes_hardware.h. */
#pragma once

/* Vectors of counters from any spans, which wait until there are enough to keep the AES units busy. */
typedef struct {
  vec counters[BATCH_VECTORS];
  uint8_t *targets[BATCH_VECTORS];
} waiting_vectors;

VECTOR_INLINE void xor_waiting(const aes_key *key, unsigned rounds, const waiting_vectors *waiting) {
  vec x[BATCH_VECTORS];
  UNROLL for (int i = 0; i < BATCH_VECTORS; i++)
    x[i] = aes_begin(reorder(waiting->counters[i], BIG_ENDIAN_BLOCKS), key->round_keys);
  middle_rounds(x, BATCH_VECTORS, key, 1, rounds);
  UNROLL for (int i = 0; i < BATCH_VECTORS; i++)
    vec_store(waiting->targets[i], vec_xor(aes_end(x[i], key->round_keys + rounds), vec_load(waiting->targets[i])));
}

KERNEL void NAMED(aes_ctr_spans)(const aes_key *key, const aes_span *spans, size_t count) {
  unsigned rounds = aes_rounds(key), used = 0;
  waiting_vectors waiting;
  for (const aes_span *span = spans; span < spans + count; span++) {
    vec counters = first_counters(span->counter, BIG_ENDIAN_BLOCKS);
    size_t at = span->length - span->length % BATCH_BYTES;
    ctr_bytes(key, &counters, BIG_ENDIAN_BLOCKS, span->bytes, span->bytes, at);
    for (; at < span->length; at += VECTOR_BYTES) {
      waiting.counters[used] = take_counters(&counters);
      waiting.targets[used] = span->bytes + at;
      used = (used + 1) % BATCH_VECTORS;
      if (used == 0) xor_waiting(key, rounds, &waiting);
    }
  }
  if (used == 0) return;
  uint8_t thrown_away[VECTOR_BYTES] = {0};
  for (; used < BATCH_VECTORS; used++) waiting.counters[used] = vec_splat32(0), waiting.targets[used] = thrown_away;
  xor_waiting(key, rounds, &waiting);
}

KERNEL void NAMED(ghash_spans)(const ghash_sum *hash, ghash_span *spans, size_t count) {
  vec powers[BATCH_VECTORS];
  make_powers(powers, hash, BATCH_VECTORS);
  for (ghash_span *span = spans; span < spans + count; span++) {
    store_first_lane(span->sum, hash_bytes(vec_splat32(0), powers, BIG_ENDIAN_BLOCKS, span->bytes, 16 * span->blocks));
  }
}
