/* libsodium's crypto_secretstream_xchacha20poly1305. `set_key` begins a chain of messages, with the header as its
 * nonce.
 *
 * A message's first byte is its own kind of tag, encrypted. It travels as the request's `message_tag`, not as data. */
#include "core/one_pass.h"
#include "core/poly1305.h"
#include "core/secret.h"
#include "core/two_passes.h"

typedef struct {
  uint32_t input[16]; /* ChaCha's: constants, key, block, message counter, nonce */
  keystream stream;
  poly1305_state mac;
  uint64_t aad_length;
  uint64_t length;           /* of what the MAC has read after the aad; 0 until it has read the tag's block */
  uint8_t tail[BLOCK_BYTES]; /* that block, and later the text's last bytes */
} stream_state;

FITS_STATE(stream_state);

enum { KEY = 4, COUNTER = 12, MESSAGE_COUNTER = 13, NONCE = 14, CHAIN_BYTES = offsetof(stream_state, stream) };

static void set_key(const job *job) {
  uint32_t *input = ((stream_state *)job->state)->input;
  copy_bytes(input, "expand 32-byte k", 16);
  copy_bytes(input + KEY, job->request->key, 32);
  copy_bytes(input + COUNTER, job->request->nonce, 16);
  kernels_of(job)->hchacha20(input + KEY, input);
  input[MESSAGE_COUNTER] = 1;
  copy_bytes(input + NONCE, job->request->nonce + 16, 8);
}

/* JavaScript keeps a message far below 2^32 blocks. */
static void xor_blocks(const job *job, uint64_t block, uint8_t *out, const uint8_t *in, size_t blocks) {
  uint32_t *input = ((stream_state *)job->state)->input;
  input[COUNTER] = (uint32_t)block;
  kernels_of(job)->chacha(input, 20, out, in, blocks);
}

static status rekey(const job *job, uint8_t *out, const uint8_t *in) {
  (void)out, (void)in;
  if (!has_lengths(job, 0, 0)) return STATUS_REFUSED;
  uint32_t *input = ((stream_state *)job->state)->input;
  uint8_t block[BLOCK_BYTES] = {0};
  copy_bytes(block, input + KEY, 32);
  copy_bytes(block + 32, input + NONCE, 8);
  xor_blocks(job, 0, block, block, 1);
  copy_bytes(input + KEY, block, 32);
  copy_bytes(input + NONCE, block + 32, 8);
  input[MESSAGE_COUNTER] = 1;
  return STATUS_DONE;
}

static void start(const job *job) {
  stream_state *state = job->state;
  request *request = job->request;
  uint8_t blocks[2 * BLOCK_BYTES] = {[BLOCK_BYTES] = (uint8_t)request->message_tag};
  xor_blocks(job, 0, blocks, blocks, 2);
  request->other_tag = blocks[BLOCK_BYTES];
  poly1305_init(&state->mac, blocks);
  copy_bytes(state->tail, blocks + BLOCK_BYTES, BLOCK_BYTES);
  keystream_start(&state->stream, 2);
  state->aad_length = state->length = 0;
}

static void absorb_aad(const job *job, const uint8_t *in, size_t length) {
  stream_state *state = job->state;
  poly1305_absorb_padded(&state->mac, job, in, length);
  state->aad_length += length;
}

static void authenticate(const job *job, const uint8_t *ciphertext, size_t length) {
  stream_state *state = job->state;
  size_t whole = length - length % 16;
  poly1305_absorb_padded(&state->mac, job, ciphertext, whole);
  for (size_t i = whole; i < length; i++) state->tail[i - whole] = ciphertext[i];
  state->length += length;
}

static void xor_slice(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  keystream_xor(&((stream_state *)job->state)->stream, xor_blocks, job, out, in, length);
}

/* Only here, after the aad, does a request tell which of the tag's two forms is the plain one. */
static void authenticate_tag_block(const job *job) {
  stream_state *state = job->state;
  request *request = job->request;
  /* The second bit of the plain tag asks for a new key. */
  request->must_rekey = (is_decrypting(job) ? request->other_tag : request->message_tag) >> 1 & 1;
  if (is_decrypting(job)) state->tail[0] = (uint8_t)request->message_tag;
  authenticate(job, state->tail, BLOCK_BYTES);
}

static void convert(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  stream_state *state = job->state;
  if (state->length == 0) authenticate_tag_block(job);
  state->input[COUNTER] = (uint32_t)state->stream.next_block;
  size_t bulk = convert_in_one_pass(job, state->input, &state->mac.sum, out, in, length);
  state->stream.next_block += bulk / BLOCK_BYTES;
  state->length += bulk;
  convert_and_authenticate(xor_slice, authenticate, job, out + bulk, in + bulk, length - bulk);
}

/* Unlike RFC 8439, libsodium pads a partial block with as many zeros as it has bytes. */
static void tag(const job *job, uint8_t out[TAG_BYTES]) {
  stream_state *state = job->state;
  size_t rest = state->length % 16;
  zero_bytes(state->tail + rest, rest);
  store64(state->tail + 2 * rest, state->aad_length);
  store64(state->tail + 2 * rest + 8, state->length);
  poly1305_absorb_message(&state->mac, job, state->tail, 2 * rest + 16);
  poly1305_finish(&state->mac, out);

  state->input[NONCE] ^= load32(out), state->input[NONCE + 1] ^= load32(out + 4);
  job->request->must_rekey |= is_zero64(++state->input[MESSAGE_COUNTER]);
}

const algorithm secretstream_algorithm = {
    .kept_bytes = CHAIN_BYTES,
    .set_key = set_key,
    .start = start,
    .absorb = absorb_aad,
    .encrypt = convert,
    .decrypt = convert,
    .tag = tag,
};

const algorithm secretstream_rekey_algorithm = {.kept_bytes = CHAIN_BYTES, .perform = rekey};
