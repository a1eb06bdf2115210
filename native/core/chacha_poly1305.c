/* The AEAD of RFC 8439, 2.8, and with a 24-byte nonce XChaCha20-Poly1305. */
#include "core/chacha.h"
#include "core/one_pass.h"
#include "core/poly1305.h"
#include "core/two_passes.h"

/* A message this short gets its keystream from the kernel call that makes the one-time key. */
enum { SHORT_BYTES = 448, PAD_BYTES = BLOCK_BYTES + SHORT_BYTES };

typedef struct {
  chacha_state chacha;
  poly1305_state mac;
  uint64_t aad_length, text_length;
  _Alignas(64) uint8_t pad[PAD_BYTES]; /* keystream */
} aead_state;

FITS_STATE(aead_state);

static bool is_short(const job *job) { return job->request->message_length <= SHORT_BYTES; }

/* JavaScript keeps a message below 2^32 blocks. */
static void xor_blocks(const job *job, uint8_t *out, const uint8_t *in, size_t blocks) {
  uint32_t *input = ((aead_state *)job->state)->chacha.input;
  kernels_of(job)->chacha(input, 20, out, in, blocks);
  input[12] += (uint32_t)blocks;
}

static void fill_pad(const job *job, size_t length) {
  aead_state *state = job->state;
  size_t blocks = (length + BLOCK_BYTES - 1) / BLOCK_BYTES;
  zero_blocks(state->pad, blocks);
  xor_blocks(job, state->pad, state->pad, blocks);
}

static void start(const job *job) {
  aead_state *state = job->state;
  chacha_start(job);
  fill_pad(job, BLOCK_BYTES + (is_short(job) ? (size_t)job->request->message_length : 0));
  poly1305_init(&state->mac, state->pad);
  state->aad_length = state->text_length = 0;
}

static void absorb_aad(const job *job, const uint8_t *in, size_t length) {
  aead_state *state = job->state;
  poly1305_absorb_padded(&state->mac, job, in, length);
  state->aad_length += length;
}

/* A short message comes in one piece. A partial block is made together with the whole ones before it. */
static void xor_slice(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  const uint8_t *pad = ((aead_state *)job->state)->pad;
  if (is_short(job)) {
    xor_bytes(out, in, pad + BLOCK_BYTES, smaller(length, SHORT_BYTES));
    return;
  }
  size_t tail = length % BLOCK_BYTES == 0 ? 0 : length % PAD_BYTES, bulk = length - tail;
  if (bulk > 0) xor_blocks(job, out, in, bulk / BLOCK_BYTES);
  if (tail > 0) fill_pad(job, tail);
  xor_bytes(out + bulk, in + bulk, pad, tail);
}

static void absorb_text(const job *job, const uint8_t *in, size_t length) {
  aead_state *state = job->state;
  poly1305_absorb_padded(&state->mac, job, in, length);
}

static void crypt(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  aead_state *state = job->state;
  size_t bulk = is_short(job) ? 0 : convert_in_one_pass(job, state->chacha.input, &state->mac.sum, out, in, length);
  state->text_length += length;
  convert_and_authenticate(xor_slice, absorb_text, job, out + bulk, in + bulk, length - bulk);
}

static void tag(const job *job, uint8_t out[TAG_BYTES]) {
  aead_state *state = job->state;
  uint8_t lengths[16];
  store64(lengths, state->aad_length);
  store64(lengths + 8, state->text_length);
  poly1305_portable(&state->mac.sum, lengths, 1);
  poly1305_finish(&state->mac, out);
}

#define AEAD_STEPS                                                                                                     \
  {                                                                                                                    \
      .kept_bytes = offsetof(chacha_state, input),                                                                     \
      .set_key = chacha_set_key,                                                                                       \
      .start = start,                                                                                                  \
      .absorb = absorb_aad,                                                                                            \
      .encrypt = crypt,                                                                                                \
      .decrypt = crypt,                                                                                                \
      .tag = tag,                                                                                                      \
      .each_chunk = run_chunks,                                                                                        \
  }

const algorithm chacha_poly1305_algorithm = AEAD_STEPS;

/* The same AEAD in a wasm module of its own, which spares age's bundle the kernels for packets. */
const algorithm age_aead_algorithm = AEAD_STEPS;

/* chacha20-poly1305@openssh.com, as far as a key file needs it. With a nonce of zeros its keystream is the same, and
 * its tag covers the bare ciphertext. */
static void decrypt_bare(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  poly1305_absorb_message(&((aead_state *)job->state)->mac, job, in, length);
  xor_slice(job, out, in, length);
}

static void tag_bare(const job *job, uint8_t out[TAG_BYTES]) { poly1305_finish(&((aead_state *)job->state)->mac, out); }

const algorithm openssh_aead_algorithm = {
    .set_key = chacha_set_key, .start = start, .decrypt = decrypt_bare, .tag = tag_bare};
