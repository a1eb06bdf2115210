/* AES for 128-bit vectors without AES instructions: bitsliced where eight blocks can run side by
 * side, and by vector permutes where each waits for the last. Include a vector.h, and define NAMED, first. */
#pragma once

#include "vector/aes_permute.h"

/* Byte i of a plane holds one bit of byte i of each of eight blocks. */
typedef uint64_t plane __attribute__((vector_size(16)));
enum { SLICED_BLOCKS = 8 };

INLINE int part_offset(int part) { return 16 * part; }

INLINE plane next_row(plane x) {
  return (plane)vec_pick_bytes((vec)x, VEC_BYTES(1, 2, 3, 0, 5, 6, 7, 4, 9, 10, 11, 8, 13, 14, 15, 12));
}

INLINE plane opposite_row(plane x) { return (plane)vec_rotl32_by16((vec)x); }

INLINE plane shift_rows(plane x) { return (plane)vec_pick_bytes((vec)x, SHIFTED_0); }

INLINE plane inverse_shift_rows(plane x) {
  return (plane)vec_pick_bytes((vec)x, VEC_BYTES(0, 13, 10, 7, 4, 1, 14, 11, 8, 5, 2, 15, 12, 9, 6, 3));
}

INLINE plane key_plane(const uint8_t round_key[16], int bit) {
  typedef uint8_t bytes __attribute__((vector_size(16)));
  bytes mask = (bytes)vec_splat32(0x01010101u << bit);
  return (plane)(((bytes)vec_load(round_key) & mask) == mask);
}

#include "portable/aes_bitsliced.h"

/* With four equal columns ShiftRows changes nothing, so a last round with no key is SubBytes. */
__attribute__((noinline)) uint32_t NAMED(aes_sub_word)(uint32_t word) {
  uint32_t words[4];
  vec_store(words, aes_last_round(vec_splat32(word), vec_splat32(0)));
  return words[0];
}

void NAMED(aes_ctr)(const aes_key *key, const uint8_t counter[16], block_order order, uint8_t *out, const uint8_t *in,
                    size_t blocks) {
  ctr_sliced(key, counter, order, out, in, 64 * blocks);
}

void NAMED(aes_cbc_encrypt)(const aes_key *key, uint8_t chain[16], uint8_t *out, const uint8_t *in, size_t blocks) {
  unsigned rounds = aes_rounds(key);
  vec block = vec_load(chain);
  for (size_t at = 0; at < 16 * blocks; at += 16) {
    block = vec_xor(block, vec_xor(vec_load(in + at), vec_load(key->round_keys[0])));
    for (unsigned round = 1; round < rounds; round++) block = aes_round(block, vec_load(key->round_keys[round]));
    block = aes_last_round(block, vec_load(key->round_keys[rounds]));
    if (out) vec_store(out + at, block);
  }
  vec_store(chain, block);
}

void NAMED(aes_cbc_decrypt)(const aes_key *key, uint8_t chain[16], uint8_t *out, const uint8_t *in, size_t blocks) {
  cbc_decrypt_sliced(key, chain, out, in, 16 * blocks);
}
