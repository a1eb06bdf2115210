#include "core/cbc_mac.h"

void cbc_mac_pad(cbc_mac *mac, const job *job, const aes_key *key) {
  if (mac->waiting == 0) return;
  kernels_of(job)->aes_cbc_encrypt(key, mac->chain, NULL, mac->last, 1);
  zero_bytes(mac->last, AES_BLOCK_BYTES);
  mac->waiting = 0;
}

/* Returns how many bytes the waiting block had room for. */
static size_t fill_last(cbc_mac *mac, const uint8_t *in, size_t length) {
  size_t waiting = smaller(mac->waiting, AES_BLOCK_BYTES), taken = smaller(AES_BLOCK_BYTES - waiting, length);
  xor_bytes(mac->last + waiting, mac->last + waiting, in, taken);
  mac->waiting = (uint32_t)(waiting + taken);
  return taken;
}

void cbc_mac_absorb(cbc_mac *mac, const job *job, const aes_key *key, const uint8_t *in, size_t length) {
  size_t done = mac->waiting > 0 ? fill_last(mac, in, length) : 0;
  if (done == length) return;
  cbc_mac_pad(mac, job, key);
  size_t blocks = (length - done - 1) / AES_BLOCK_BYTES;
  if (blocks > 0) kernels_of(job)->aes_cbc_encrypt(key, mac->chain, NULL, in + done, blocks);
  done += blocks * AES_BLOCK_BYTES;
  fill_last(mac, in + done, length - done);
}

void cmac_double(uint8_t block[AES_BLOCK_BYTES]) {
  uint64_t high = load64_be(block), low = load64_be(block + 8);
  store64_be(block, high << 1 | low >> 63);
  store64_be(block + 8, low << 1 ^ (mask32((uint32_t)(high >> 63)) & 0x87));
}

void cmac_set_key(cmac_key *key, const job *job, const uint8_t bytes[32], size_t length) {
  aes_expand_key(job, &key->aes, bytes, length);
  aes_encrypt_block(job, &key->aes, key->full_mask, (const uint8_t[AES_BLOCK_BYTES]){0});
  cmac_double(key->full_mask);
}

void cmac_finish(cbc_mac *mac, const job *job, const cmac_key *key, const uint8_t *in, uint64_t bits,
                 uint8_t tag[TAG_BYTES]) {
  size_t length = (size_t)(bits / 8);
  unsigned odd_bits = bits % 8;
  uint8_t mask[AES_BLOCK_BYTES];
  copy_bytes(mask, key->full_mask, AES_BLOCK_BYTES);
  cbc_mac_absorb(mac, job, &key->aes, in, length);
  if (odd_bits > 0 || mac->waiting < AES_BLOCK_BYTES) {
    /* The odd bits, and the 1 that begins the padding. */
    uint8_t end = (uint8_t)((odd_bits > 0 ? in[length] & 0xff00 >> odd_bits : 0) | 0x80 >> odd_bits);
    cbc_mac_absorb(mac, job, &key->aes, &end, 1);
    cmac_double(mask);
  }
  xor_bytes(mac->last, mac->last, mask, AES_BLOCK_BYTES);
  kernels_of(job)->aes_cbc_encrypt(&key->aes, mac->chain, tag, mac->last, 1);
  *mac = (cbc_mac){0};
}
