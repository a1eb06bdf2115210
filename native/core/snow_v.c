/* SNOW-V's stream cipher (which buffers) and its GCM mode. */
#include "core/snow_v.h"
#include "core/gcm.h"
#include "core/two_passes.h"

typedef struct {
  snow_state snow;
  gcm_state gcm;
} state;

FITS_STATE(state);

static void set_up(const job *job, const void *first_cells_of_b) {
  snow_set_up(job, kernels_of(job)->snow_v, first_cells_of_b);
}

static void start(const job *job) { set_up(job, (const uint8_t[16]){0}); }

static void encrypt(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  snow_xor(job, kernels_of(job)->snow_v, out, in, length);
}

const algorithm snow_v_algorithm = {
    .kept_bytes = sizeof(snow_state),
    .set_key = snow_set_key,
    .start = start,
    .encrypt = encrypt,
};

/* The first two outputs are the hash key and the tag's mask, so both change with the nonce. */
static void start_gcm(const job *job) {
  state *state = job->state;
  uint8_t outputs[32] = {0};
  set_up(job, SNOW_V_GCM_CELLS);
  kernels_of(job)->snow_v(&state->snow.cipher, outputs, outputs, 2);
  gcm_start(&state->gcm, outputs, outputs + 16);
}

static void absorb_aad(const job *job, const uint8_t *in, size_t length) {
  gcm_absorb_aad(&((state *)job->state)->gcm, job, in, length);
}

static void absorb_text(const job *job, const uint8_t *in, size_t length) {
  gcm_absorb_text(&((state *)job->state)->gcm, job, in, length);
}

static void crypt(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  convert_and_authenticate(encrypt, absorb_text, job, out, in, length);
}

static void tag(const job *job, uint8_t out[TAG_BYTES]) { gcm_finish(&((state *)job->state)->gcm, job, out); }

const algorithm snow_v_gcm_algorithm = {
    .kept_bytes = offsetof(snow_state, cipher),
    .set_key = snow_set_key,
    .start = start_gcm,
    .absorb = absorb_aad,
    .encrypt = crypt,
    .decrypt = crypt,
    .tag = tag,
    .each_chunk = run_chunks,
};
