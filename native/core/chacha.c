/* ChaCha in its three layouts. Buffers, so pieces may have any length. */
#include "core/chacha.h"
#include "core/counter.h"

FITS_STATE(chacha_state);

void chacha_set_key(const job *job) {
  chacha_state *state = job->state;
  const uint8_t *key = job->request->key;
  bool short_key = job->request->key_length == 16;
  copy_bytes(state->constants_and_key, short_key ? "expand 16-byte k" : "expand 32-byte k", 16);
  copy_bytes(state->constants_and_key + 4, key, 16);
  copy_bytes(state->constants_and_key + 8, short_key ? key : key + 16, 16);
}

void chacha_start(const job *job) {
  chacha_state *state = job->state;
  const uint8_t *nonce = job->request->nonce;
  uint32_t *input = state->input;
  copy_bytes(input, state->constants_and_key, sizeof state->constants_and_key);

  if (job->request->nonce_length == 24) {
    copy_bytes(input + 12, nonce, 16);
    kernels_of(job)->hchacha20(input + 4, input);
    nonce += 16;
  }
  input[12] = input[13] = 0;
  if (job->request->nonce_length == 12) {
    copy_bytes(input + 13, nonce, 12);
  } else {
    copy_bytes(input + 14, nonce, 8);
  }
  keystream_start(&state->stream, 0);
}

/* RFC 8439's layout never carries into its nonce: JavaScript refuses first. */
static void chacha_blocks(const job *job, uint64_t block, uint8_t *out, const uint8_t *in, size_t blocks) {
  const chacha_state *state = job->state;
  count_blocks(kernels_of(job)->chacha, state->input, 12, job->request->variant, block, out, in, blocks);
}

static void chacha_seek(const job *job) {
  chacha_state *state = job->state;
  keystream_seek(&state->stream, chacha_blocks, job);
}

void chacha_xor(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  chacha_state *state = job->state;
  keystream_xor(&state->stream, chacha_blocks, job, out, in, length);
}

const algorithm chacha_algorithm = {
    .kept_bytes = sizeof(chacha_state),
    .set_key = chacha_set_key,
    .start = chacha_start,
    .seek = chacha_seek,
    .encrypt = chacha_xor,
};
