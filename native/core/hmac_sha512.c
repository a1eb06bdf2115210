/* HMAC (RFC 2104) over SHA-512 (FIPS 180-4), for keys of up to one block. Buffers its input. */
#include "core/algorithm.h"

enum { BLOCK = 128, DIGEST = 64, LENGTH_FIELD = 16 };

typedef struct {
  uint64_t hash[8];
  uint64_t length; /* public */
  uint8_t buffer[BLOCK];
} sha512;

typedef struct {
  sha512 inner, outer;
} hmac_state;

FITS_STATE(hmac_state);

static void sha512_update(sha512 *state, const uint8_t *in, size_t length) {
  while (length > 0) {
    size_t buffered = state->length % BLOCK, taken;
    if (buffered == 0 && length >= BLOCK) {
      taken = length - length % BLOCK;
      sha512_portable(state->hash, in, taken / BLOCK);
    } else {
      taken = smaller(length, BLOCK - buffered);
      copy_bytes(state->buffer + buffered, in, taken);
      if (buffered + taken == BLOCK) sha512_portable(state->hash, state->buffer, 1);
    }
    state->length += taken, in += taken, length -= taken;
  }
}

static void sha512_finish(sha512 *state, uint8_t digest[DIGEST]) {
  uint8_t padding[BLOCK + LENGTH_FIELD] = {0x80};
  size_t length = BLOCK - (state->length + LENGTH_FIELD) % BLOCK + LENGTH_FIELD;
  store64_be(padding + length - 8, state->length * 8);
  sha512_update(state, padding, length);
  for (int i = 0; i < 8; i++) store64_be(digest + 8 * i, state->hash[i]);
}

static void start_with_key(sha512 *state, const request *request, uint8_t pad) {
  *state = (sha512){.hash = {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
                             0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179}};
  uint8_t block[BLOCK];
  for (size_t i = 0; i < BLOCK; i++) block[i] = pad;
  xor_bytes(block, block, request->key, smaller(request->key_length, BLOCK));
  sha512_update(state, block, BLOCK);
}

static void set_key(const job *job) {
  hmac_state *state = job->state;
  start_with_key(&state->inner, job->request, 0x36);
  start_with_key(&state->outer, job->request, 0x5c);
}

static void absorb(const job *job, const uint8_t *in, size_t length) {
  hmac_state *state = job->state;
  sha512_update(&state->inner, in, length);
}

static void squeeze(const job *job, uint8_t *out, size_t length) {
  hmac_state *state = job->state;
  uint8_t digest[DIGEST];
  sha512_finish(&state->inner, digest);
  sha512_update(&state->outer, digest, DIGEST);
  sha512_finish(&state->outer, digest);
  copy_bytes(out, digest, smaller(length, DIGEST));
}

const algorithm hmac_sha512_algorithm = {.set_key = set_key, .absorb = absorb, .squeeze = squeeze};
