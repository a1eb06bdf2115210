#include "core/gcm.h"
#include "core/secret.h"

void gcm_start(gcm_state *state, const uint8_t hash_key[16], const uint8_t tag_mask[TAG_BYTES]) {
  /* Times x, modulo x^128 + x^127 + x^126 + x^121 + 1. */
  uint64_t high = load64_be(hash_key), low = load64_be(hash_key + 8), overflow = mask64((uint32_t)(high >> 63));
  *state =
      (gcm_state){.hash.key = {low << 1 ^ (overflow & 1), (high << 1 | low >> 63) ^ (overflow & 0xc200000000000000)}};
  copy_bytes(state->tag_mask, tag_mask, TAG_BYTES);
}

static void hash_padded(gcm_state *state, const job *job, const uint8_t *in, size_t length) {
  size_t rest = length % 16;
  if (length >= 16) kernels_of(job)->ghash(&state->hash, in, length / 16);
  if (rest == 0) return;
  uint8_t last[16] = {0};
  xor_bytes(last, last, in + length - rest, rest);
  kernels_of(job)->ghash(&state->hash, last, 1);
}

void gcm_absorb_aad(gcm_state *state, const job *job, const uint8_t *in, size_t length) {
  hash_padded(state, job, in, length);
  state->aad_length += length;
}

void gcm_absorb_text(gcm_state *state, const job *job, const uint8_t *in, size_t length) {
  hash_padded(state, job, in, length);
  state->text_length += length;
}

void gcm_finish(gcm_state *state, const job *job, uint8_t tag[TAG_BYTES]) {
  uint8_t lengths[16];
  store64_be(lengths, 8 * state->aad_length);
  store64_be(lengths + 8, 8 * state->text_length);
  kernels_of(job)->ghash(&state->hash, lengths, 1);
  store64_be(tag, state->hash.sum[1] ^ load64_be(state->tag_mask));
  store64_be(tag + 8, state->hash.sum[0] ^ load64_be(state->tag_mask + 8));
}
