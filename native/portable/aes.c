#include "portable/aes_planes.h"

uint32_t aes_sub_word_portable(uint32_t word) {
  plane q[8];
  uint32_t result = 0;
  UNROLL for (int bit = 0; bit < 8; bit++)
    q[bit] = word >> bit;
  sub_bytes(q);
  UNROLL for (int bit = 0; bit < 8; bit++)
    result |= (uint32_t)(q[bit] & 0x01010101) << bit;
  return result;
}

void aes_ctr_portable(const aes_key *key, const uint8_t counter[16], block_order order, uint8_t *out, const uint8_t *in,
                      size_t blocks) {
  ctr_sliced(key, counter, order, out, in, 64 * blocks);
}

/* Each block waits for the one before it, so three quarters of every plane idle. */
void aes_cbc_encrypt_portable(const aes_key *key, uint8_t chain[16], uint8_t *out, const uint8_t *in, size_t blocks) {
  sliced_key sliced;
  uint8_t block[SLICED_BYTES] = {0};
  slice_key(&sliced, key);
  for (size_t at = 0; at < 16 * blocks; at += 16) {
    xor_block(block, chain, in + at);
    encrypt_sliced(&sliced, block, block);
    copy_bytes(chain, block, 16);
    if (out) copy_bytes(out + at, block, 16);
  }
}

void aes_cbc_decrypt_portable(const aes_key *key, uint8_t chain[16], uint8_t *out, const uint8_t *in, size_t blocks) {
  cbc_decrypt_sliced(key, chain, out, in, 16 * blocks);
}
