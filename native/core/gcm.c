#include "core/gcm.h"

void gcm_start(gcm_state *state, const uint8_t hash_key[16], const uint8_t tag_mask[TAG_BYTES]) {
  *state = (gcm_state){.hash = gcm_new_sum(hash_key)};
  copy_bytes(state->tag_mask, tag_mask, TAG_BYTES);
}

void hash_padded(ghash_sum *hash, const job *job, const uint8_t *in, size_t length) {
  size_t rest = length % 16;
  if (length >= 16) kernels_of(job)->ghash(hash, in, length / 16);
  if (rest == 0) return;
  uint8_t last[16] = {0};
  xor_bytes(last, last, in + length - rest, rest);
  kernels_of(job)->ghash(hash, last, 1);
}

void gcm_absorb_aad(gcm_state *state, const job *job, const uint8_t *in, size_t length) {
  hash_padded(&state->hash, job, in, length);
  state->aad_length += length;
}

void gcm_absorb_text(gcm_state *state, const job *job, const uint8_t *in, size_t length) {
  hash_padded(&state->hash, job, in, length);
  state->text_length += length;
}

void gcm_finish(gcm_state *state, const job *job, uint8_t tag[TAG_BYTES]) {
  uint8_t lengths[16];
  store64_be(lengths, 8 * state->aad_length);
  store64_be(lengths + 8, 8 * state->text_length);
  kernels_of(job)->ghash(&state->hash, lengths, 1);
  gcm_mask_sum(tag, state->hash.sum, state->tag_mask);
}
