/* What the modes of SNOW-V and SNOW 5G share. */
#pragma once

#include "core/algorithm.h"

/* The start of the state of each mode. */
typedef struct {
  uint8_t key[32];
  snow_v_state cipher;
  uint8_t last_output[16];
  uint32_t spare_bytes; /* unused keystream at the end of `last_output`: under 16, and public */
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
  state->spare_bytes = 0;
}

/* Pieces may have any length. Steps cannot run side by side, so a tail takes one step and not a batch. */
INLINE void snow_xor(const job *job, snow_v_kernel *kernel, uint8_t *out, const uint8_t *in, size_t length) {
  snow_state *state = job->state;
  size_t spare = state->spare_bytes % 16, head = smaller(spare, length);
  xor_bytes(out, in, state->last_output + 16 - spare, head);
  state->spare_bytes = (uint32_t)(spare - head);
  out += head, in += head, length -= head;

  size_t tail = length % 16, bulk = length - tail;
  if (bulk > 0) kernel(&state->cipher, out, in, bulk / 16);
  if (tail == 0) return;
  zero_bytes(state->last_output, 16);
  kernel(&state->cipher, state->last_output, state->last_output, 1);
  xor_bytes(out + bulk, in + bulk, state->last_output, tail);
  state->spare_bytes = (uint32_t)(16 - tail);
}

extern const algorithm snow_v_gcm_algorithm;
