/* CBC mode on whole blocks, and the check of PKCS #7 padding. */
#include "core/aes.h"
#include "core/secret.h"

typedef struct {
  aes_key key;
  uint8_t chain[AES_BLOCK_BYTES];
  uint8_t last_plaintext[AES_BLOCK_BYTES];
} cbc_state;

FITS_STATE(cbc_state);

static void start(const job *job) {
  cbc_state *state = job->state;
  copy_bytes(state->chain, job->request->nonce, AES_BLOCK_BYTES);
}

static void encrypt(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  cbc_state *state = job->state;
  kernels_of(job)->aes_cbc_encrypt(&state->key, state->chain, out, in, length / AES_BLOCK_BYTES);
}

static void decrypt(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  cbc_state *state = job->state;
  size_t blocks = length / AES_BLOCK_BYTES;
  if (blocks == 0) return;
  kernels_of(job)->aes_cbc_decrypt(&state->key, state->chain, out, in, blocks);
  copy_bytes(state->last_plaintext, out + (blocks - 1) * AES_BLOCK_BYTES, AES_BLOCK_BYTES);
}

/* Writes one byte: the length of the padding in the block last decrypted, or 0 if it is bad. */
static void padding_length(const job *job, uint8_t *out, size_t length) {
  const cbc_state *state = job->state;
  uint32_t claimed = state->last_plaintext[AES_BLOCK_BYTES - 1];
  uint32_t faults = (claimed - 1) >> 4;
  for (uint32_t i = 0; i < AES_BLOCK_BYTES; i++) {
    uint32_t is_padding = mask32((barrier32(i) - claimed) >> 31);
    faults |= is_padding & (state->last_plaintext[AES_BLOCK_BYTES - 1 - i] ^ claimed);
  }
  if (length > 0) *out = (uint8_t)(claimed & mask32(is_zero64(faults)));
}

const algorithm aes_cbc_algorithm = {
    .set_key = aes_set_key,
    .start = start,
    .encrypt = encrypt,
    .decrypt = decrypt,
    .squeeze = padding_length,
};
