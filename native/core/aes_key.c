/* The key schedule (FIPS 197, 5.2), on little-endian words. */
#include "core/aes.h"

void aes_expand_key(const job *job, aes_key *key, const uint8_t bytes[32], size_t length) {
  size_t key_words = length == 16 ? 4 : length == 24 ? 6 : 8;
  uint8_t *words = (uint8_t *)key->round_keys;
  aes_sub_word_kernel *sub_word = kernels_of(job)->aes_sub_word;
  key->rounds = key_words + 6;
  copy_bytes(words, bytes, 32);

  uint32_t word = load32(words + 4 * (key_words - 1)), round_constant = 1;
  for (size_t i = key_words, end = 4 * (key_words + 7), phase = 0; i < end; i++) {
    if (phase == 0) {
      word = rotl32(sub_word(word), 24) ^ round_constant;
      round_constant = round_constant == 0x80 ? 0x1b : 2 * round_constant;
    } else if (phase == 4 && key_words == 8) {
      word = sub_word(word);
    }
    word ^= load32(words + 4 * (i - key_words));
    store32(words + 4 * i, word);
    if (++phase == key_words) phase = 0;
  }
}

void aes_set_key(const job *job) { aes_expand_key(job, job->state, job->request->key, job->request->key_length); }
