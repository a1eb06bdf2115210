/* The CTR mode inside GCM, CCM and SIV. JavaScript refuses a message in which its counter would come round again. */
#include "core/aes.h"

static void xor_blocks(const job *job, uint64_t block, uint8_t *out, const uint8_t *in, size_t blocks) {
  const aes_ctr_state *state = job->state;
  uint8_t counter[AES_BLOCK_BYTES];
  counter32_at(counter, state, BIG_ENDIAN_BLOCKS, block);
  kernels_of(job)->aes_ctr(&state->key, counter, BIG_ENDIAN_BLOCKS, out, in, blocks);
}

void aes_ctr32_xor(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  keystream_xor(&((aes_ctr_state *)job->state)->stream, xor_blocks, job, out, in, length);
}
