/* AES-CMAC (RFC 4493). Buffers, so pieces may have any length. */
#include "core/cbc_mac.h"

typedef struct {
  cmac_key key;
  cbc_mac mac;
} state;

FITS_STATE(state);

static void set_key(const job *job) {
  state *state = job->state;
  cmac_set_key(&state->key, job, job->request->key, job->request->key_length);
  state->mac = (cbc_mac){0};
}

static void absorb(const job *job, const uint8_t *in, size_t length) {
  state *state = job->state;
  cbc_mac_absorb(&state->mac, job, &state->key.aes, in, length);
}

static void tag(const job *job, uint8_t out[TAG_BYTES]) {
  state *state = job->state;
  cmac_finish(&state->mac, job, &state->key, NULL, 0, out);
}

const algorithm aes_cmac_algorithm = {.set_key = set_key, .absorb = absorb, .tag = tag};
