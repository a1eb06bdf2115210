/* What the modes of SNOW-V and SNOW 5G share. */
#pragma once

#include "core/keystream.h"

/* The start of the state of each mode. */
typedef struct {
  uint8_t key[32];
  snow_v_state cipher;
  keystream stream;
} snow_state;

/* In GCM, the first eight cells of register B. The other modes have zeros there. */
#define SNOW_V_GCM_CELLS "AlexEkd JingThom"

static inline void snow_set_key(const job *job) { copy_bytes(((snow_state *)job->state)->key, job->request->key, 32); }

INLINE void snow_set_up(const job *job, snow_v_kernel *kernel, const void *first_cells_of_b) {
  snow_state *state = job->state;
  snow_v_state *cipher = &state->cipher;
  uint8_t *r1 = (uint8_t *)cipher->r1;
  zero_bytes(cipher->r1, 16), zero_bytes(cipher->r2, 16), zero_bytes(cipher->r3, 16);
  copy_bytes(cipher->low[0], job->request->nonce, 16);
  copy_bytes(cipher->low[1], first_cells_of_b, 16);
  copy_bytes(cipher->high, state->key, 32);

  kernel(cipher, NULL, NULL, 15);
  xor_bytes(r1, r1, state->key, 16);
  kernel(cipher, NULL, NULL, 1);
  xor_bytes(r1, r1, state->key + 16, 16);
  keystream_start(&state->stream, 0);
}

extern const algorithm snow_v_gcm_algorithm;
