/* What the AES modes share. */
#pragma once

#include "core/keystream.h"

enum { AES_BLOCK_BYTES = 16 };

/* The start of the state of each mode that counts. */
typedef struct {
  aes_key key;
  uint8_t first_counter[AES_BLOCK_BYTES];
  keystream stream;
} aes_ctr_state;

/* Reads 32 bytes, of which `length` are the key. */
void aes_expand_key(const job *, aes_key *, const uint8_t bytes[32], size_t length);

/* Expects the job's state to begin with an aes_key. */
void aes_set_key(const job *);

/* Takes the nonce as the first counter. Expects the job's state to begin with an aes_ctr_state. */
static inline void aes_ctr_start(const job *job) {
  aes_ctr_state *state = job->state;
  copy_bytes(state->first_counter, job->request->nonce, AES_BLOCK_BYTES);
  keystream_start(&state->stream, 0);
}

/* `out` may be `in`. */
INLINE void aes_encrypt_block(const job *job, const aes_key *key, uint8_t out[AES_BLOCK_BYTES],
                              const uint8_t in[AES_BLOCK_BYTES]) {
  uint8_t chain[AES_BLOCK_BYTES] = {0};
  kernels_of(job)->aes_cbc_encrypt(key, chain, out, in, 1);
}

/* The counter at which a 64-byte block of keystream starts, where only 32 bits count, and wrap with no carry. */
INLINE void counter32_at(uint8_t counter[AES_BLOCK_BYTES], const aes_ctr_state *state, block_order order,
                         uint64_t block) {
  copy_bytes(counter, state->first_counter, AES_BLOCK_BYTES);
  if (order == BIG_ENDIAN_BLOCKS) {
    store32_be(counter + 12, load32_be(counter + 12) + 4 * (uint32_t)block);
  } else {
    store32(counter, load32(counter) + 4 * (uint32_t)block);
  }
}

/* CTR with such a counter, big-endian, which may be secret. Expects the job's state to begin with an aes_ctr_state. */
convert_function aes_ctr32_xor;
