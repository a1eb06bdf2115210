/* 5G's NIA2: the CMAC of the first 8 bytes of the nonce, and then of as many bits as the request's `aad_length` says.
 */
#include "core/cbc_mac.h"

typedef struct {
  cmac_key key;
  cbc_mac mac;
  uint64_t bytes_left; /* with any partial byte at the end */
  uint8_t partial_byte;
} state;

FITS_STATE(state);

static void set_key(const job *job) { cmac_set_key(&((state *)job->state)->key, job, job->request->key, 16); }

static void start(const job *job) {
  state *state = job->state;
  state->mac = (cbc_mac){0};
  state->bytes_left = (job->request->aad_length + 7) / 8;
  cbc_mac_absorb(&state->mac, job, &state->key.aes, job->request->nonce, 8);
}

static void absorb(const job *job, const uint8_t *in, size_t length) {
  state *state = job->state;
  if (length > state->bytes_left) length = (size_t)state->bytes_left;
  state->bytes_left -= length;
  if (length > 0 && state->bytes_left == 0 && job->request->aad_length % 8 > 0) state->partial_byte = in[--length];
  cbc_mac_absorb(&state->mac, job, &state->key.aes, in, length);
}

static void tag(const job *job, uint8_t out[TAG_BYTES]) {
  state *state = job->state;
  cmac_finish(&state->mac, job, &state->key, &state->partial_byte, job->request->aad_length % 8, out);
}

const algorithm aes_5g_cmac_algorithm = {.set_key = set_key, .start = start, .absorb = absorb, .tag = tag};
