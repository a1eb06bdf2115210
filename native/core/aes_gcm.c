/* AES-GCM with a 12-byte nonce. JavaScript refuses a message that would wrap the 32-bit counter. */
#include "core/aes_gcm.h"
#include "core/two_passes.h"

FITS_STATE(aes_gcm_state);

static void encrypt_block(const job *job, uint8_t out[AES_BLOCK_BYTES], const uint8_t in[AES_BLOCK_BYTES]) {
  uint8_t chain[AES_BLOCK_BYTES] = {0};
  kernels_of(job)->aes_cbc_encrypt(job->state, chain, out, in, 1);
}

static void set_key(const job *job) {
  aes_gcm_state *state = job->state;
  aes_set_key(job);
  encrypt_block(job, state->hash_key, (const uint8_t[AES_BLOCK_BYTES]){0});
}

static void start(const job *job) {
  aes_gcm_state *state = job->state;
  uint8_t *counter = state->ctr.first_counter, tag_mask[TAG_BYTES];
  copy_bytes(counter, job->request->nonce, 12);
  store32_be(counter + 12, 1);
  encrypt_block(job, tag_mask, counter);
  gcm_start(&state->gcm, state->hash_key, tag_mask);
  store32_be(counter + 12, 2);
  keystream_start(&state->ctr.stream, 0);
}

static void absorb_aad(const job *job, const uint8_t *in, size_t length) {
  aes_gcm_state *state = job->state;
  gcm_absorb_aad(&state->gcm, job, in, length);
}

static void absorb_text(const job *job, const uint8_t *in, size_t length) {
  aes_gcm_state *state = job->state;
  gcm_absorb_text(&state->gcm, job, in, length);
}

static void crypt(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  aes_gcm_state *state = job->state;
  aes_gcm_kernel *one_pass = kernels_of(job)->aes_gcm;
  size_t blocks = one_pass ? length / BLOCK_BYTES : 0, bulk = blocks * BLOCK_BYTES;
  if (blocks > 0) {
    uint8_t counter[AES_BLOCK_BYTES];
    aes_counter_at(counter, &state->ctr, state->ctr.stream.next_block);
    one_pass(&state->ctr.key, counter, &state->gcm.hash, out, in, blocks, is_decrypting(job));
    state->ctr.stream.next_block += blocks;
    state->gcm.text_length += bulk;
  }
  convert_and_authenticate(aes_ctr_xor, absorb_text, job, out + bulk, in + bulk, length - bulk);
}

static void tag(const job *job, uint8_t out[TAG_BYTES]) {
  aes_gcm_state *state = job->state;
  gcm_finish(&state->gcm, job, out);
}

const algorithm aes_gcm_algorithm = {
    .kept_bytes = offsetof(aes_gcm_state, gcm),
    .set_key = set_key,
    .start = start,
    .absorb = absorb_aad,
    .encrypt = crypt,
    .decrypt = crypt,
    .tag = tag,
    .each_chunk = run_chunks,
};
