/* AES-SIV (RFC 5297). Each string of the aad is a start step and then absorb steps, and so, last of all, is the
 * plaintext. The tag is also the first counter. So to seal, a request absorbs the plaintext and only then encrypts it.
 * To open, the given tag is the request's nonce. */
#include "core/cbc_mac.h"
#include "core/two_passes.h"

typedef struct {
  aes_ctr_state ctr;
  cmac_key mac_key;
  cbc_mac mac;
  uint8_t sum[AES_BLOCK_BYTES];  /* the standard's D, over the strings that have ended; at last the tag */
  uint8_t tail[AES_BLOCK_BYTES]; /* the string's last bytes wait here, because the plaintext's are changed */
  uint32_t tail_length, has_string, has_tag;
} state;

FITS_STATE(state);

static void set_key(const job *job) {
  state *state = job->state;
  size_t half = smaller(job->request->key_length / 2, 32);
  cmac_set_key(&state->mac_key, job, job->request->key, half);
  aes_expand_key(job, &state->ctr.key, job->request->key + half, half);
  /* The CMAC of a block of zeros. */
  aes_encrypt_block(job, &state->mac_key.aes, state->sum, state->mac_key.full_mask);
  state->mac = (cbc_mac){0};
  state->has_string = state->has_tag = false;
}

/* With bit 31 clear, the last word cannot wrap in the 2^35 bytes that JavaScript allows, and so needs no carry. */
static void count_from(state *state, const uint8_t tag[TAG_BYTES]) {
  copy_bytes(state->ctr.first_counter, tag, TAG_BYTES);
  state->ctr.first_counter[8] &= 0x7f, state->ctr.first_counter[12] &= 0x7f;
  keystream_start(&state->ctr.stream, 0);
}

INLINE size_t tail_length(const state *state) { return smaller(state->tail_length, AES_BLOCK_BYTES); }

static void start(const job *job) {
  state *state = job->state;
  if (state->has_string) {
    uint8_t tag[TAG_BYTES];
    cmac_finish(&state->mac, job, &state->mac_key, state->tail, 8 * tail_length(state), tag);
    cmac_double(state->sum);
    xor_bytes(state->sum, state->sum, tag, TAG_BYTES);
  }
  state->has_string = true, state->tail_length = 0;
  count_from(state, job->request->nonce);
}

static void absorb(const job *job, const uint8_t *in, size_t length) {
  state *state = job->state;
  size_t old = tail_length(state), added = smaller(length, AES_BLOCK_BYTES),
         kept = smaller(old, AES_BLOCK_BYTES - added);
  uint8_t tail[AES_BLOCK_BYTES] = {0};
  xor_bytes(tail, tail, state->tail + old - kept, kept);
  xor_bytes(tail + kept, tail + kept, in + length - added, added);
  cbc_mac_absorb(&state->mac, job, &state->mac_key.aes, state->tail, old - kept);
  cbc_mac_absorb(&state->mac, job, &state->mac_key.aes, in, length - added);
  copy_bytes(state->tail, tail, sizeof tail);
  state->tail_length = (uint32_t)(kept + added);
}

static void make_tag(const job *job) {
  state *state = job->state;
  size_t length = tail_length(state);
  if (length < AES_BLOCK_BYTES) cmac_double(state->sum), state->sum[length] ^= 0x80;
  xor_bytes(state->sum, state->sum, state->tail, length);
  cmac_finish(&state->mac, job, &state->mac_key, state->sum, 8 * AES_BLOCK_BYTES, state->sum);
  state->has_tag = true;
}

static void encrypt(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  state *state = job->state;
  if (!state->has_tag) make_tag(job), count_from(state, state->sum);
  aes_ctr32_xor(job, out, in, length);
}

static void decrypt(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  in_two_passes(aes_ctr32_xor, absorb, false, job, out, in, length);
}

static void tag(const job *job, uint8_t out[TAG_BYTES]) {
  state *state = job->state;
  if (!state->has_tag) make_tag(job);
  copy_bytes(out, state->sum, TAG_BYTES);
}

const algorithm aes_siv_algorithm = {
    .set_key = set_key,
    .start = start,
    .absorb = absorb,
    .encrypt = encrypt,
    .decrypt = decrypt,
    .tag = tag,
};
