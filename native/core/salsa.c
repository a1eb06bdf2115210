/* Salsa20 and, with a 24-byte nonce, XSalsa20, which buffer; and NaCl's secretbox. The variant is the round count. */
#include "core/counter.h"
#include "core/poly1305.h"
#include "core/two_passes.h"

typedef struct {
  uint32_t input[16]; /* for block 0 */
  keystream stream;
  poly1305_state mac;
} salsa_state;

FITS_STATE(salsa_state);

static void place_key(uint32_t input[16], const void *first_half, const void *second_half) {
  copy_bytes(input + 1, first_half, 16);
  copy_bytes(input + 11, second_half, 16);
}

static void set_key(const job *job) {
  salsa_state *state = job->state;
  const uint8_t *key = job->request->key;
  bool short_key = job->request->key_length == 16;
  const char *constants = short_key ? "expand 16-byte k" : "expand 32-byte k";
  for (int i = 0; i < 4; i++) copy_bytes(state->input + 5 * i, constants + 4 * i, 4);
  place_key(state->input, key, short_key ? key : key + 16);
}

/* XSalsa20's subkey replaces the key, so each start needs a set_key of its own. */
static void start(const job *job) {
  salsa_state *state = job->state;
  const uint8_t *nonce = job->request->nonce;
  if (job->request->nonce_length == 24) {
    uint32_t subkey[8];
    copy_bytes(state->input + 6, nonce, 16);
    hsalsa20_portable(subkey, state->input);
    place_key(state->input, subkey, subkey + 4);
    nonce += 16;
  }
  copy_bytes(state->input + 6, nonce, 8);
  state->input[8] = state->input[9] = 0;
  keystream_start(&state->stream, 0);
}

static void salsa_blocks(const job *job, uint64_t block, uint8_t *out, const uint8_t *in, size_t blocks) {
  const salsa_state *state = job->state;
  count_blocks(kernels_of(job)->salsa, state->input, 8, job->request->variant, block, out, in, blocks);
}

static void seek(const job *job) { keystream_seek(&((salsa_state *)job->state)->stream, salsa_blocks, job); }

static void salsa_xor(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  keystream_xor(&((salsa_state *)job->state)->stream, salsa_blocks, job, out, in, length);
}

const algorithm salsa_algorithm = {
    .kept_bytes = offsetof(salsa_state, mac),
    .set_key = set_key,
    .start = start,
    .seek = seek,
    .encrypt = salsa_xor,
};

/* The hash that makes a key of a box's shared secret: XSalsa20's subkey for a nonce of zeros. */
static status hash_key(const job *job, uint8_t *out, const uint8_t *in) {
  (void)in;
  if (!has_lengths(job, 0, 32) || job->request->key_length != 32) return STATUS_REFUSED;
  uint32_t *input = ((salsa_state *)job->state)->input, subkey[8];
  set_key(job);
  zero_bytes(input + 6, 16);
  hsalsa20_portable(subkey, input);
  copy_bytes(out, subkey, sizeof subkey);
  return STATUS_DONE;
}

const algorithm hsalsa20_algorithm = {.perform = hash_key};

/* The first half of block 0 is the one-time key, and the message begins in the second. */
static void start_box(const job *job) {
  uint8_t one_time_key[32] = {0};
  start(job);
  salsa_xor(job, one_time_key, one_time_key, sizeof one_time_key);
  poly1305_init(&((salsa_state *)job->state)->mac, one_time_key);
}

static void absorb_text(const job *job, const uint8_t *in, size_t length) {
  poly1305_absorb_message(&((salsa_state *)job->state)->mac, job, in, length);
}

static void crypt_box(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  convert_and_authenticate(salsa_xor, absorb_text, job, out, in, length);
}

static void tag(const job *job, uint8_t out[TAG_BYTES]) { poly1305_finish(&((salsa_state *)job->state)->mac, out); }

const algorithm secretbox_algorithm = {
    .set_key = set_key,
    .start = start_box,
    .encrypt = crypt_box,
    .decrypt = crypt_box,
    .tag = tag,
};
