/* AES-CCM (RFC 3610, SP 800-38C). The MAC begins with the lengths, so the request gives both before any data. */
#include "core/cbc_mac.h"
#include "core/packets.h"
#include "core/two_passes.h"

typedef struct {
  aes_ctr_state ctr;
  cbc_mac mac;
  uint8_t tag_mask[TAG_BYTES];
} state;

FITS_STATE(state);

INLINE size_t nonce_length(const job *job) { return smaller(job->request->nonce_length, 13); }

/* The length that goes before the aad, in the shortest of its three forms. Returns how many bytes that takes. */
static size_t encode_aad_length(uint8_t out[10], uint64_t length) {
  if (length < 0xff00) return store32_be(out, (uint32_t)length << 16), 2;
  out[0] = 0xff;
  if (length <= UINT32_MAX) return out[1] = 0xfe, store32_be(out + 2, (uint32_t)length), 6;
  return out[1] = 0xff, store64_be(out + 2, length), 10;
}

static void start(const job *job) {
  state *state = job->state;
  const request *request = job->request;
  /* Counter 0 is a byte that gives the counter's width, then the nonce, then zeros. */
  uint8_t *counter = state->ctr.first_counter, *first = state->mac.last;
  zero_bytes(counter, AES_BLOCK_BYTES);
  counter[0] = (uint8_t)(14 - nonce_length(job));
  xor_bytes(counter + 1, counter + 1, request->nonce, nonce_length(job));
  aes_encrypt_block(job, &state->ctr.key, state->tag_mask, counter);

  /* The MAC's first block adds flags to it, and the message's length, which JavaScript keeps within that width. */
  state->mac = (cbc_mac){.waiting = AES_BLOCK_BYTES};
  store64(first, load64(counter) | (request->aad_length > 0 ? 64 : 0) | 4 * (request->tag_length - 2));
  store64_be(first + 8, load64_be(counter + 8) | request->message_length);
  if (request->aad_length > 0) {
    uint8_t encoded[10];
    cbc_mac_absorb(&state->mac, job, &state->ctr.key, encoded, encode_aad_length(encoded, request->aad_length));
  }
  counter[15] = 1;
  keystream_start(&state->ctr.stream, 0);
}

static void absorb(const job *job, const uint8_t *in, size_t length) {
  state *state = job->state;
  cbc_mac_absorb(&state->mac, job, &state->ctr.key, in, length);
}

/* Padding ends the aad. Between pieces of text it adds nothing, since those are whole blocks. */
static void convert(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  state *state = job->state;
  cbc_mac_pad(&state->mac, job, &state->ctr.key);
  in_two_passes(aes_ctr32_xor, absorb, !is_decrypting(job), job, out, in, length);
}

static void tag(const job *job, uint8_t out[TAG_BYTES]) {
  state *state = job->state;
  cbc_mac_pad(&state->mac, job, &state->ctr.key);
  xor_bytes(out, state->mac.chain, state->tag_mask, TAG_BYTES);
}

const algorithm aes_ccm_algorithm = {
    .kept_bytes = sizeof(aes_key),
    .set_key = aes_set_key,
    .start = start,
    .absorb = absorb,
    .encrypt = convert,
    .decrypt = convert,
    .tag = tag,
};

static status convert_packets(const job *job, uint8_t *out, const uint8_t *in) {
  return convert_one_by_one(&aes_ccm_algorithm, nonce_length(job), job, out, in);
}

const algorithm aes_ccm_packets_algorithm = {.each_entry = convert_packets};
