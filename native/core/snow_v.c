/* SNOW-V's set-up, its stream cipher (which buffers) and its GCM mode. */
#include "core/snow_v.h"
#include "core/gcm.h"
#include "core/two_passes.h"

typedef struct {
  uint8_t key[32];
  snow_v_state cipher;
  keystream stream;
  gcm_state gcm;
} state;

FITS_STATE(state);

static void set_key(const job *job) { copy_bytes(((state *)job->state)->key, job->request->key, 32); }

static void set_up(const job *job, const void *first_cells_of_b) {
  state *state = job->state;
  snow_v_state *cipher = &state->cipher;
  uint8_t *r1 = (uint8_t *)cipher->r1;
  zero_bytes(cipher->r1, 16), zero_bytes(cipher->r2, 16), zero_bytes(cipher->r3, 16);
  copy_bytes(cipher->low[0], job->request->nonce, 16);
  copy_bytes(cipher->low[1], first_cells_of_b, 16);
  copy_bytes(cipher->high, state->key, 32);

  kernels_of(job)->snow_v(cipher, NULL, NULL, 15);
  xor_bytes(r1, r1, state->key, 16);
  kernels_of(job)->snow_v(cipher, NULL, NULL, 1);
  xor_bytes(r1, r1, state->key + 16, 16);
  keystream_start(&state->stream, 0);
}

static void snow_v_blocks(const job *job, uint64_t first_block, uint8_t *out, const uint8_t *in, size_t blocks) {
  (void)first_block;
  kernels_of(job)->snow_v(&((state *)job->state)->cipher, out, in, 4 * blocks);
}

static void start(const job *job) { set_up(job, (const uint8_t[16]){0}); }

static void encrypt(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  keystream_xor(&((state *)job->state)->stream, snow_v_blocks, job, out, in, length);
}

const algorithm snow_v_algorithm = {
    .kept_bytes = offsetof(state, gcm),
    .set_key = set_key,
    .start = start,
    .encrypt = encrypt,
};

/* The first two outputs are the hash key and the tag's mask, so both change with the nonce. */
static void start_gcm(const job *job) {
  state *state = job->state;
  uint8_t outputs[32] = {0};
  set_up(job, SNOW_V_GCM_CELLS);
  kernels_of(job)->snow_v(&state->cipher, outputs, outputs, 2);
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
    .kept_bytes = offsetof(state, cipher),
    .set_key = set_key,
    .start = start_gcm,
    .absorb = absorb_aad,
    .encrypt = crypt,
    .decrypt = crypt,
    .tag = tag,
    .each_chunk = run_chunks,
};
