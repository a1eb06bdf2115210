/* AES-GCM-SIV (RFC 8452). The tag is also the first counter. So to seal, a request absorbs the plaintext after the aad,
 * and only then encrypts it. To open, the request has the given tag after its nonce. */
#include "core/aes.h"
#include "core/gcm.h"
#include "core/packets.h"
#include "core/two_passes.h"

enum { NONCE_BYTES = 12 };

typedef struct {
  aes_key master_key;
  aes_ctr_state ctr; /* its key is the nonce's own, as is the hash's */
  ghash_sum hash;
  uint8_t tag[TAG_BYTES];
  uint32_t has_tag;
} state;

FITS_STATE(state);

static void count_from(state *state, const uint8_t tag[TAG_BYTES]) {
  copy_bytes(state->ctr.first_counter, tag, TAG_BYTES);
  state->ctr.first_counter[15] |= 0x80;
  keystream_start(&state->ctr.stream, 0);
}

static void start(const job *job) {
  state *state = job->state;
  const uint8_t *nonce = job->request->nonce;
  size_t key_length = aes_rounds(&state->master_key) == 10 ? 16 : 32;
  /* The first half of each of four or six blocks of keystream makes the two keys. */
  uint8_t counter[AES_BLOCK_BYTES] = {0}, blocks[2 * BLOCK_BYTES], key[32];
  copy_bytes(counter + 4, nonce, NONCE_BYTES);
  zero_blocks(blocks, 2);
  kernels_of(job)->aes_ctr(&state->master_key, counter, LITTLE_ENDIAN_BLOCKS, blocks, blocks, key_length / 16);
  for (size_t i = 0; i < 4; i++) store64(key + 8 * i, load64(blocks + 32 + 16 * i));
  aes_expand_key(job, &state->ctr.key, key, key_length);
  state->hash = (ghash_sum){.key = {load64(blocks), load64(blocks + 16)}, .order = LITTLE_ENDIAN_BLOCKS};
  state->has_tag = false;
  count_from(state, nonce + NONCE_BYTES);
}

static void absorb(const job *job, const uint8_t *in, size_t length) {
  hash_padded(&((state *)job->state)->hash, job, in, length);
}

static void make_tag(const job *job) {
  state *state = job->state;
  const request *request = job->request;
  uint8_t block[AES_BLOCK_BYTES];
  store64(block, 8 * request->aad_length);
  store64(block + 8, 8 * request->message_length);
  kernels_of(job)->ghash(&state->hash, block, 1);
  store64(block, state->hash.sum[0] ^ load64(request->nonce));
  store64(block + 8, (state->hash.sum[1] ^ load32(request->nonce + 8)) & (UINT64_MAX >> 1));
  aes_encrypt_block(job, &state->ctr.key, state->tag, block);
  state->has_tag = true;
}

static void xor_blocks(const job *job, uint64_t block, uint8_t *out, const uint8_t *in, size_t blocks) {
  const state *state = job->state;
  uint8_t counter[AES_BLOCK_BYTES];
  counter32_at(counter, &state->ctr, LITTLE_ENDIAN_BLOCKS, block);
  kernels_of(job)->aes_ctr(&state->ctr.key, counter, LITTLE_ENDIAN_BLOCKS, out, in, blocks);
}

static void xor_keystream(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  keystream_xor(&((state *)job->state)->ctr.stream, xor_blocks, job, out, in, length);
}

static void encrypt(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  state *state = job->state;
  if (!state->has_tag) make_tag(job), count_from(state, state->tag);
  xor_keystream(job, out, in, length);
}

static void decrypt(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  state *state = job->state;
  aes_gcm_kernel *one_pass = kernels_of(job)->aes_gcm;
  size_t blocks = one_pass ? length / BLOCK_BYTES : 0, bulk = blocks * BLOCK_BYTES;
  if (blocks > 0) {
    uint8_t counter[AES_BLOCK_BYTES];
    counter32_at(counter, &state->ctr, LITTLE_ENDIAN_BLOCKS, state->ctr.stream.next_block);
    one_pass(&state->ctr.key, counter, &state->hash, out, in, blocks, false);
    state->ctr.stream.next_block += blocks;
  }
  in_two_passes(xor_keystream, absorb, false, job, out + bulk, in + bulk, length - bulk);
}

static void tag(const job *job, uint8_t out[TAG_BYTES]) {
  state *state = job->state;
  if (!state->has_tag) make_tag(job);
  copy_bytes(out, state->tag, TAG_BYTES);
}

const algorithm aes_gcm_siv_algorithm = {
    .kept_bytes = offsetof(state, ctr),
    .set_key = aes_set_key,
    .start = start,
    .absorb = absorb,
    .encrypt = encrypt,
    .decrypt = decrypt,
    .tag = tag,
};

/* Each packet has keys of its own, so they share nothing but the call. */
static status convert_packets(const job *job, uint8_t *out, const uint8_t *in) {
  batch batch;
  if (!find_batch(&batch, packet_size, job, out, in)) return STATUS_REFUSED;
  for (size_t i = 0; i < batch.count; i++) {
    packet packet = packet_at(&batch, i);
    const uint8_t *given_tag = packet.text + packet.length;
    describe_packet(job, packet, NONCE_BYTES);
    if (is_decrypting(job)) copy_bytes(job->request->nonce + NONCE_BYTES, given_tag, TAG_BYTES);
    start(job);
    absorb(job, packet.aad, packet.aad_length);
    if (!is_decrypting(job)) absorb(job, packet.text, packet.length);
    (is_decrypting(job) ? decrypt : encrypt)(job, packet.text, packet.text, packet.length);
    tag(job, place_for_tag(job, packet));
    settle_packet(job, &batch, i, packet, given_tag, TAG_BYTES);
  }
  return STATUS_DONE;
}

const algorithm aes_gcm_siv_packets_algorithm = {.each_entry = convert_packets};
