/* 5G's algorithm 4. The stream cipher, which buffers, is NEA4. The AEAD is NCA4, and with aad alone NIA4. JavaScript
 * makes the IV that tells them apart, and clears the spare bits of the output. */
#include "core/mac5g.h"
#include "core/snow_v.h"
#include "core/two_passes.h"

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

static void absorb_aad(const job *job, const uint8_t *in, size_t length) {
  mac5g *mac = &((state *)job->state)->mac;
  mac5g_absorb(mac, job, &mac->aad_bits_left, in, length);
}

static void absorb_text(const job *job, const uint8_t *in, size_t length) {
  mac5g *mac = &((state *)job->state)->mac;
  mac5g_absorb(mac, job, &mac->text_bits_left, in, length);
}

static void convert(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  convert_and_authenticate(encrypt, absorb_text, job, out, in, length);
}

static void tag(const job *job, uint8_t out[TAG_BYTES]) { mac5g_finish(&((state *)job->state)->mac, job, out); }

const algorithm snow_5g_aead_algorithm = {
    .set_key = snow_set_key,
    .start = start_aead,
    .absorb = absorb_aad,
    .encrypt = convert,
    .decrypt = convert,
    .tag = tag,
};
