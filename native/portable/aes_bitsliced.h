/* AES on several blocks at once, with no table: each of eight planes holds one bit of every byte.
 *
 * The including file defines `plane` (64-bit words, one or a vector of them), SLICED_BLOCKS, where
 * each plane-sized part of the blocks is loaded from, and how rows move within a plane. */
#pragma once

#include "kernels/aes.h"
#include "portable/aes_sbox.h"

enum { SLICED_BYTES = 16 * SLICED_BLOCKS };

/* Swaps, within every byte position, the index of the word with the index of the bit. It undoes itself. */
INLINE void transpose_bits(plane q[8]) {
  UNROLL for (int step = 1; step < 8; step *= 2) {
    uint64_t mask = step == 1 ? 0x5555555555555555 : step == 2 ? 0x3333333333333333 : 0x0f0f0f0f0f0f0f0f;
    UNROLL for (int i = 0; i < 8; i++) {
      if (i & step) continue;
      plane moved = (q[i] >> step ^ q[i + step]) & mask;
      q[i + step] ^= moved;
      q[i] ^= moved << step;
    }
  }
}

INLINE void load_planes(plane q[8], const uint8_t blocks[SLICED_BYTES]) {
  UNROLL for (int i = 0; i < 8; i++)
    copy_bytes(&q[i], blocks + part_offset(i), sizeof(plane));
  transpose_bits(q);
}

INLINE void store_planes(uint8_t blocks[SLICED_BYTES], plane q[8]) {
  transpose_bits(q);
  UNROLL for (int i = 0; i < 8; i++)
    copy_bytes(blocks + part_offset(i), &q[i], sizeof(plane));
}

/* Modulo x^8 + x^4 + x^3 + x + 1. */
INLINE void times_two(plane q[8]) {
  plane top = q[7];
  UNROLL for (int i = 7; i > 0; i--)
    q[i] = i == 1 || i == 3 || i == 4 ? q[i - 1] ^ top : q[i - 1];
  q[0] = top;
}

/* 2 a0 + 3 a1 + a2 + a3 = 2 (a0 + a1) + a1 + (a2 + a3). */
INLINE void mix_columns(plane q[8]) {
  plane pairs[8];
  UNROLL for (int i = 0; i < 8; i++) {
    plane next = next_row(q[i]);
    pairs[i] = q[i] ^ next;
    q[i] = next ^ opposite_row(pairs[i]);
  }
  times_two(pairs);
  UNROLL for (int i = 0; i < 8; i++)
    q[i] ^= pairs[i];
}

/* The inverse matrix is the forward one times that of a0 + 4 (a0 + a2). */
INLINE void inverse_mix_columns(plane q[8]) {
  plane pairs[8];
  UNROLL for (int i = 0; i < 8; i++)
    pairs[i] = q[i] ^ opposite_row(q[i]);
  times_two(pairs);
  times_two(pairs);
  UNROLL for (int i = 0; i < 8; i++)
    q[i] ^= pairs[i];
  mix_columns(q);
}

typedef struct {
  plane round_keys[15][8];
  unsigned rounds;
} sliced_key;

static inline void slice_key(sliced_key *sliced, const aes_key *key) {
  sliced->rounds = aes_rounds(key);
  for (unsigned round = 0; round <= sliced->rounds; round++) {
    UNROLL for (int bit = 0; bit < 8; bit++)
      sliced->round_keys[round][bit] = key_plane(key->round_keys[round], bit);
  }
}

INLINE void add_round_key(plane q[8], const sliced_key *key, unsigned round) {
  UNROLL for (int i = 0; i < 8; i++)
    q[i] ^= key->round_keys[round][i];
}

static inline void encrypt_sliced(const sliced_key *key, uint8_t out[SLICED_BYTES], const uint8_t in[SLICED_BYTES]) {
  plane q[8];
  load_planes(q, in);
  for (unsigned round = 0;;) {
    add_round_key(q, key, round);
    sub_bytes(q);
    UNROLL for (int i = 0; i < 8; i++)
      q[i] = shift_rows(q[i]);
    if (++round == key->rounds) break;
    mix_columns(q);
  }
  add_round_key(q, key, key->rounds);
  store_planes(out, q);
}

static inline void decrypt_sliced(const sliced_key *key, uint8_t out[SLICED_BYTES], const uint8_t in[SLICED_BYTES]) {
  plane q[8];
  load_planes(q, in);
  add_round_key(q, key, key->rounds);
  for (unsigned round = key->rounds;;) {
    UNROLL for (int i = 0; i < 8; i++)
      q[i] = inverse_shift_rows(q[i]);
    inverse_sub_bytes(q);
    add_round_key(q, key, --round);
    if (round == 0) break;
    inverse_mix_columns(q);
  }
  store_planes(out, q);
}

INLINE void xor_block(uint8_t *out, const uint8_t *a, const uint8_t *b) {
  plane x[16 / sizeof(plane)], y[16 / sizeof(plane)];
  copy_bytes(x, a, 16);
  copy_bytes(y, b, 16);
  UNROLL for (size_t i = 0; i < 16 / sizeof(plane); i++)
    x[i] ^= y[i];
  copy_bytes(out, x, 16);
}

INLINE void ctr_sliced(const aes_key *key, const uint8_t counter[16], block_order order, uint8_t *out,
                       const uint8_t *in, size_t length) {
  sliced_key sliced;
  uint8_t counters[SLICED_BYTES], pad[SLICED_BYTES];
  uint32_t next = order == BIG_ENDIAN_BLOCKS ? load32_be(counter + 12) : load32(counter);
  slice_key(&sliced, key);
  UNROLL for (int i = 0; i < SLICED_BLOCKS; i++)
    copy_bytes(counters + 16 * i, counter, 16);

  for (size_t done = 0; done < length; done += SLICED_BYTES) {
    UNROLL for (int i = 0; i < SLICED_BLOCKS; i++, next++) {
      if (order == BIG_ENDIAN_BLOCKS) {
        store32_be(counters + 16 * i + 12, next);
      } else {
        store32(counters + 16 * i, next);
      }
    }
    encrypt_sliced(&sliced, pad, counters);
    for (size_t at = 0; at < smaller(SLICED_BYTES, length - done); at += 16)
      xor_block(out + done + at, in + done + at, pad + at);
  }
}

INLINE void cbc_decrypt_sliced(const aes_key *key, uint8_t chain[16], uint8_t *out, const uint8_t *in, size_t length) {
  sliced_key sliced;
  uint8_t ciphertext[16 + SLICED_BYTES] = {0}, decrypted[SLICED_BYTES];
  slice_key(&sliced, key);
  for (size_t done = 0; done < length; done += SLICED_BYTES) {
    size_t count = smaller(SLICED_BYTES, length - done);
    copy_bytes(ciphertext, chain, 16);
    for (size_t at = 0; at < count; at += 16) copy_bytes(ciphertext + 16 + at, in + done + at, 16);
    decrypt_sliced(&sliced, decrypted, ciphertext + 16);
    for (size_t at = 0; at < count; at += 16) xor_block(out + done + at, decrypted + at, ciphertext + at);
    copy_bytes(chain, ciphertext + count, 16);
  }
}
