/* 5G's ciphers on AES. The stream cipher is NEA2 or NEA5, by its key's length. The AEAD is NCA5, and with aad alone
 * NIA5. JavaScript makes the IV that tells them apart, and clears the spare bits of the output. It also keeps a message
 * under 2^32 bits, so only the counter's last word counts. */
#include "core/aes.h"
#include "core/mac5g.h"
#include "core/two_passes.h"

typedef struct {
  aes_ctr_state ctr;
  mac5g mac;
} state;

FITS_STATE(state);

static void start(const job *job) {
  aes_ctr_state *ctr = job->state;
  copy_bytes(ctr->first_counter, job->request->nonce, AES_BLOCK_BYTES);
  keystream_start(&ctr->stream, 0);
}

const algorithm aes_5g_algorithm = {.set_key = aes_set_key, .start = start, .encrypt = aes_ctr32_xor};

/* The MAC's keys are the first three blocks under the IV with its bit AI set. The text's counter starts again at 0. */
static void start_aead(const job *job) {
  state *state = job->state;
  uint8_t counter[AES_BLOCK_BYTES], keys[BLOCK_BYTES] = {0};
  copy_bytes(counter, job->request->nonce, AES_BLOCK_BYTES);
  counter[0] |= 1;
  kernels_of(job)->aes_ctr(&state->ctr.key, counter, BIG_ENDIAN_BLOCKS, keys, keys, 1);
  copy_bytes(state->mac.keys, keys, MAC5G_KEY_BYTES);
  mac5g_start(&state->mac, job);
  start(job);
}

static void absorb_aad(const job *job, const uint8_t *in, size_t length) {
  mac5g *mac = &((state *)job->state)->mac;
  mac5g_absorb(mac, job, &mac->aad_bits_left, in, length);
}

static void absorb_text(const job *job, const uint8_t *in, size_t length) {
  mac5g *mac = &((state *)job->state)->mac;
  mac5g_absorb(mac, job, &mac->text_bits_left, in, length);
}

static void convert(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  convert_and_authenticate(aes_ctr32_xor, absorb_text, job, out, in, length);
}

static void tag(const job *job, uint8_t out[TAG_BYTES]) { mac5g_finish(&((state *)job->state)->mac, job, out); }

const algorithm aes_5g_aead_algorithm = {
    .set_key = aes_set_key,
    .start = start_aead,
    .absorb = absorb_aad,
    .encrypt = convert,
    .decrypt = convert,
    .tag = tag,
};
