/* libsodium's crypto_secretstream_xchacha20poly1305. `set_key` takes the header as its nonce, and `seek` rekeys.
 *
 * A message's first byte is its tag, encrypted. `start` takes the form of it that JavaScript has as the
 * variant, plus OPENING if that is the encrypted one, and leaves the other form in the state. */
#include "core/keystream.h"
#include "core/poly1305.h"

enum { OPENING = 256, COUNTER = 12, SLICE_BYTES = 16384 };

/* src/secretstream/messages.ts reads `other_tag` and the counter. */
typedef struct {
  uint32_t input[16]; /* ChaCha's: constants, key, block, message counter, nonce */
  uint8_t other_tag;
  keystream stream;
  poly1305_state mac;
  uint64_t length;
  uint8_t tail[48];
} stream_state;

FITS_STATE(stream_state);

enum { KEY = 4, MESSAGE_COUNTER = 13, NONCE = 14 };

static void set_key(const job *job) {
  uint32_t *input = ((stream_state *)job->state)->input;
  copy_bytes(input, "expand 32-byte k", 16);
  copy_bytes(input + KEY, job->request->key, 32);
  copy_bytes(input + COUNTER, job->request->nonce, 16);
  hchacha20_portable(input + KEY, input);
  input[MESSAGE_COUNTER] = 1;
  copy_bytes(input + NONCE, job->request->nonce + 16, 8);
}

/* JavaScript keeps a message far below 2^32 blocks. */
static void xor_blocks(const job *job, uint64_t block, uint8_t *out, const uint8_t *in, size_t blocks) {
  uint32_t *input = ((stream_state *)job->state)->input;
  input[COUNTER] = (uint32_t)block;
  kernels_of(job)->chacha(input, 20, out, in, blocks);
}

static void rekey(const job *job) {
  uint32_t *input = ((stream_state *)job->state)->input;
  uint8_t block[BLOCK_BYTES] = {0};
  copy_bytes(block, input + KEY, 32);
  copy_bytes(block + 32, input + NONCE, 8);
  xor_blocks(job, 0, block, block, 1);
  copy_bytes(input + KEY, block, 32);
  copy_bytes(input + NONCE, block + 32, 8);
  input[MESSAGE_COUNTER] = 1;
}

static void start(const job *job) {
  stream_state *state = job->state;
  uint8_t blocks[2 * BLOCK_BYTES] = {[BLOCK_BYTES] = (uint8_t)job->request->variant};
  xor_blocks(job, 0, blocks, blocks, 2);
  state->other_tag = blocks[BLOCK_BYTES];
  if (job->request->variant & OPENING) blocks[BLOCK_BYTES] = (uint8_t)job->request->variant;
  poly1305_init(&state->mac, blocks);
  poly1305_absorb_padded(&state->mac, job, blocks + BLOCK_BYTES, BLOCK_BYTES);
  keystream_start(&state->stream, 2);
  state->length = 0;
}

static void authenticate(const job *job, const uint8_t *ciphertext, size_t length) {
  stream_state *state = job->state;
  size_t whole = length - length % 16;
  poly1305_absorb_padded(&state->mac, job, ciphertext, whole);
  for (size_t i = whole; i < length; i++) state->tail[i - whole] = ciphertext[i];
  state->length += length;
}

static void convert(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  stream_state *state = job->state;
  bool opening = job->request->variant & OPENING;
  for (size_t done = 0; done < length; done += SLICE_BYTES) {
    size_t slice = smaller(length - done, SLICE_BYTES);
    if (opening) authenticate(job, in + done, slice);
    keystream_xor(&state->stream, xor_blocks, job, out + done, in + done, slice);
    if (!opening) authenticate(job, out + done, slice);
  }
}

/* Unlike RFC 8439, libsodium pads a partial block with as many zeros as it has bytes. */
static void tag(const job *job, uint8_t out[TAG_BYTES]) {
  stream_state *state = job->state;
  size_t rest = state->length % 16;
  zero_bytes(state->tail + rest, rest + 8);
  store64(state->tail + 2 * rest + 8, BLOCK_BYTES + state->length);
  poly1305_absorb_message(&state->mac, job, state->tail, 2 * rest + 16);
  poly1305_finish(&state->mac, out);

  state->input[NONCE] ^= load32(out), state->input[NONCE + 1] ^= load32(out + 4);
  state->input[MESSAGE_COUNTER]++;
}

const algorithm secretstream_algorithm = {
    .kept_bytes = offsetof(stream_state, other_tag) + 1,
    .set_key = set_key,
    .start = start,
    .seek = rekey,
    .encrypt = convert,
    .decrypt = convert,
    .tag = tag,
};
