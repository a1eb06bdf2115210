/* AES-GCM (SP 800-38D). Unless the nonce has 12 bytes, the first counter is a hash under the key, and so is secret. */
#include "core/aes_gcm.h"
#include "core/two_passes.h"

FITS_STATE(aes_gcm_state);

static void set_key(const job *job) {
  aes_gcm_state *state = job->state;
  aes_set_key(job);
  aes_encrypt_block(job, &state->ctr.key, state->hash_key, (const uint8_t[AES_BLOCK_BYTES]){0});
}

static void start(const job *job) {
  aes_gcm_state *state = job->state;
  const request *request = job->request;
  uint8_t *counter = state->ctr.first_counter, tag_mask[TAG_BYTES] = {0};
  if (request->nonce_length == 12) {
    copy_bytes(counter, request->nonce, 12);
    store32_be(counter + 12, 1);
  } else {
    /* The same hash as a message's, of the nonce as its text, and with no mask. */
    gcm_start(&state->gcm, state->hash_key, tag_mask);
    gcm_absorb_text(&state->gcm, job, request->nonce, smaller(request->nonce_length, sizeof request->nonce));
    gcm_finish(&state->gcm, job, counter);
  }
  aes_encrypt_block(job, &state->ctr.key, tag_mask, counter);
  store32_be(counter + 12, load32_be(counter + 12) + 1);
  gcm_start(&state->gcm, state->hash_key, tag_mask);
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
    counter32_at(counter, &state->ctr, BIG_ENDIAN_BLOCKS, state->ctr.stream.next_block);
    one_pass(&state->ctr.key, counter, &state->gcm.hash, out, in, blocks, is_decrypting(job));
    state->ctr.stream.next_block += blocks;
    state->gcm.text_length += bulk;
  }
  convert_and_authenticate(aes_ctr32_xor, absorb_text, job, out + bulk, in + bulk, length - bulk);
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
