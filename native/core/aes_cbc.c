/* CBC mode on whole blocks, and the check of PKCS #7 padding. */
#include "core/aes.h"
#include "core/secret.h"

typedef struct {
  aes_key key;
  uint8_t chain[AES_BLOCK_BYTES];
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
  if (length < AES_BLOCK_BYTES) return;
  kernels_of(job)->aes_cbc_decrypt(&state->key, state->chain, out, in, length / AES_BLOCK_BYTES);
}

/* Takes the last block of plaintext, and answers with the length of its padding. */
static status check_padding(const job *job, uint8_t *out, const uint8_t *block) {
  (void)out;
  if (!has_lengths(job, AES_BLOCK_BYTES, 0)) return STATUS_REFUSED;
  uint32_t claimed = block[AES_BLOCK_BYTES - 1];
  uint32_t faults = (claimed - 1) >> 4;
  for (uint32_t i = 0; i < AES_BLOCK_BYTES; i++) {
    uint32_t is_padding = mask32((barrier32(i) - claimed) >> 31);
    faults |= is_padding & (block[AES_BLOCK_BYTES - 1 - i] ^ claimed);
  }
  job->request->padding_length = claimed;
  return status_of(is_zero64(faults));
}

const algorithm check_padding_algorithm = {.perform = check_padding};

const algorithm aes_cbc_algorithm = {
    .set_key = aes_set_key,
    .start = start,
    .encrypt = encrypt,
    .decrypt = decrypt,
};
