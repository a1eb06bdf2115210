/* 5G's algorithm 4. The stream cipher, which buffers, is NEA4. The AEAD is NCA4, and with aad alone NIA4. JavaScript
 * makes the IV that tells them apart, and clears the spare bits of the output. */
#include "core/mac5g.h"
#include "core/snow_v.h"

typedef struct {
  snow_state snow;
  mac5g mac;
} state;

FITS_STATE(state);

static void start(const job *job) { snow_set_up(job, kernels_of(job)->snow_5g, (const uint8_t[16]){0}); }

static void encrypt(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  snow_xor(job, kernels_of(job)->snow_5g, out, in, length);
}

const algorithm snow_5g_algorithm = {
    .kept_bytes = sizeof(snow_state),
    .set_key = snow_set_key,
    .start = start,
    .encrypt = encrypt,
};

/* The first three outputs are the MAC's keys. */
static void start_aead(const job *job) {
  state *state = job->state;
  start(job);
  zero_bytes(state->mac.keys, MAC5G_KEY_BYTES);
  kernels_of(job)->snow_5g(&state->snow.cipher, state->mac.keys, state->mac.keys, MAC5G_KEY_BYTES / 16);
  mac5g_start(&state->mac, job);
}

#define XOR_KEYSTREAM encrypt
#include "core/mac5g_steps.h"

const algorithm snow_5g_aead_algorithm = {.set_key = snow_set_key, .start = start_aead, MAC5G_STEPS};
