/* 5G's ciphers on AES. The stream cipher is NEA2 or NEA5, by its key's length. The AEAD is NCA5, and with aad alone
 * NIA5. JavaScript makes the IV that tells them apart, and clears the spare bits of the output. It also keeps a message
 * under 2^32 bits, so only the counter's last word counts. */
#include "core/aes.h"
#include "core/mac5g.h"

typedef struct {
  aes_ctr_state ctr;
  mac5g mac;
} state;

FITS_STATE(state);

const algorithm aes_5g_algorithm = {.set_key = aes_set_key, .start = aes_ctr_start, .encrypt = aes_ctr32_xor};

/* The MAC's keys are the first three blocks under the IV with its bit AI set. The text's counter starts again at 0. */
static void start_aead(const job *job) {
  state *state = job->state;
  uint8_t counter[AES_BLOCK_BYTES], keys[BLOCK_BYTES] = {0};
  copy_bytes(counter, job->request->nonce, AES_BLOCK_BYTES);
  counter[0] |= 1;
  kernels_of(job)->aes_ctr(&state->ctr.key, counter, BIG_ENDIAN_BLOCKS, keys, keys, 1);
  copy_bytes(state->mac.keys, keys, MAC5G_KEY_BYTES);
  mac5g_start(&state->mac, job);
  aes_ctr_start(job);
}

#define XOR_KEYSTREAM aes_ctr32_xor
#include "core/mac5g_steps.h"

const algorithm aes_5g_aead_algorithm = {.set_key = aes_set_key, .start = start_aead, MAC5G_STEPS};
