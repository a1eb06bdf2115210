/* SOSEMANUK's key padding and buffering. */
#include "core/keystream.h"

typedef struct {
  sosemanuk_state cipher;
  keystream stream;
  uint8_t padded_key[32];
} state;

FITS_STATE(state);

static void set_key(const job *job) {
  uint8_t *padded = ((state *)job->state)->padded_key;
  size_t length = job->request->key_length;
  for (size_t i = 0; i < 32; i++) padded[i] = i < length ? job->request->key[i] : i == length;
}

static void start(const job *job) {
  state *state = job->state;
  sosemanuk_set_up_portable(&state->cipher, state->padded_key, job->request->nonce);
  keystream_start(&state->stream, 0);
}

static void sosemanuk_blocks(const job *job, uint64_t first_block, uint8_t *out, const uint8_t *in, size_t blocks) {
  (void)first_block;
  kernels_of(job)->sosemanuk(&((state *)job->state)->cipher, out, in, blocks);
}

static void encrypt(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  keystream_xor(&((state *)job->state)->stream, sosemanuk_blocks, job, out, in, length);
}

const algorithm sosemanuk_algorithm = {
    .kept_bytes = offsetof(state, padded_key),
    .set_key = set_key,
    .start = start,
    .encrypt = encrypt,
};
