#pragma once

#include "core/keystream.h"

enum { AES_BLOCK_BYTES = 16 };

/* The start of the state of both CTR and GCM. */
typedef struct {
  aes_key key;
  uint8_t first_counter[AES_BLOCK_BYTES];
  keystream stream;
} aes_ctr_state;

/* Expects the job's state to begin with an aes_key. */
void aes_set_key(const job *);

/* The counter at which a 64-byte block of keystream starts. */
void aes_counter_at(uint8_t counter[AES_BLOCK_BYTES], const aes_ctr_state *, uint64_t block);

/* Expects the job's state to begin with an aes_ctr_state. */
convert_function aes_ctr_xor;
