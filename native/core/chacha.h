#pragma once

#include "core/keystream.h"

/* The nonce's length picks the layout: 8 bytes the original, 12 RFC 8439's, 24 XChaCha20. */
typedef struct {
  uint32_t constants_and_key[12];
  uint32_t input[16]; /* for block 0 */
  keystream stream;
} chacha_state;

/* These expect the job's state to begin with a chacha_state. The variant is the round count. */
void chacha_set_key(const job *);
void chacha_start(const job *);
void chacha_xor(const job *, uint8_t *out, const uint8_t *in, size_t length);
