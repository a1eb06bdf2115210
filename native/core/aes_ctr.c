/* CTR mode with a 128-bit big-endian counter, which is public. Buffers, so pieces may have any length. */
#include "core/aes.h"

FITS_STATE(aes_ctr_state);

/* The counter at which a 64-byte block of keystream starts. */
static void aes_counter_at(uint8_t counter[AES_BLOCK_BYTES], const aes_ctr_state *state, uint64_t block) {
  uint64_t low = load64_be(state->first_counter + 8) + (block << 2);
  store64_be(counter, load64_be(state->first_counter) + (block >> 62) + (low < block << 2));
  store64_be(counter + 8, low);
}

/* A 64-byte block inside which the counter's last word wraps: its four counters go one at a time. */
static void xor_across_wrap(const job *job, uint8_t counter[AES_BLOCK_BYTES], uint8_t *out, const uint8_t *in) {
  for (size_t at = 0; at < BLOCK_BYTES; at += AES_BLOCK_BYTES) {
    uint8_t pad[AES_BLOCK_BYTES];
    aes_encrypt_block(job, job->state, pad, counter);
    xor_bytes(out + at, in + at, pad, AES_BLOCK_BYTES);
    for (int i = AES_BLOCK_BYTES - 1; i >= 0 && ++counter[i] == 0;) i--;
  }
}

static void aes_ctr_blocks(const job *job, uint64_t block, uint8_t *out, const uint8_t *in, size_t blocks) {
  const aes_ctr_state *state = job->state;
  while (blocks > 0) {
    uint8_t counter[AES_BLOCK_BYTES];
    aes_counter_at(counter, state, block);
    size_t count = smaller(blocks, (size_t)(((UINT64_C(1) << 32) - load32_be(counter + 12)) / 4));
    if (count > 0) {
      kernels_of(job)->aes_ctr(&state->key, counter, BIG_ENDIAN_BLOCKS, out, in, count);
    } else {
      xor_across_wrap(job, counter, out, in);
      count = 1;
    }
    block += count, blocks -= count;
    out += count * BLOCK_BYTES, in += count * BLOCK_BYTES;
  }
}

static void seek(const job *job) {
  aes_ctr_state *state = job->state;
  keystream_seek(&state->stream, aes_ctr_blocks, job);
}

static void aes_ctr_xor(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  aes_ctr_state *state = job->state;
  keystream_xor(&state->stream, aes_ctr_blocks, job, out, in, length);
}

const algorithm aes_ctr_algorithm = {
    .kept_bytes = sizeof(aes_ctr_state),
    .set_key = aes_set_key,
    .start = aes_ctr_start,
    .seek = seek,
    .encrypt = aes_ctr_xor,
};
