/* The AES work that cannot use more than one lane. Include it after aes_hardware.h. */
#pragma once

/* With four equal columns ShiftRows changes nothing, so a last round with no key is SubBytes. */
KERNEL uint32_t NAMED(aes_sub_word)(uint32_t word) {
  static const uint8_t no_keys[2][16];
  uint32_t words[4];
  vec_store(words, aes_end(vec_splat32(word), no_keys + 1));
  return words[0];
}

KERNEL void NAMED(aes_cbc_encrypt)(const aes_key *key, uint8_t chain[16], uint8_t *out, const uint8_t *in,
                                   size_t blocks) {
  unsigned rounds = aes_rounds(key);
  vec block = vec_load(chain);
  for (size_t at = 0; at < 16 * blocks; at += 16) {
    vec whitened = aes_begin(vec_load(in + at), key->round_keys);
    PIN(whitened);
    block = vec_xor(block, whitened);
    UNROLL for (unsigned round = 1; round < 14; round++) {
      if (round >= 10 && round >= rounds) break;
      block = aes_middle(block, key->round_keys + round);
    }
    block = aes_end(block, key->round_keys + rounds);
    if (out) vec_store(out + at, block);
  }
  vec_store(chain, block);
}
