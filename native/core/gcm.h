/* The half of GCM (SP 800-38D) that does not depend on the cipher. AES and SNOW-V share it. */
#pragma once

#include "core/keystream.h"

typedef struct {
  ghash_sum hash;
  uint8_t tag_mask[TAG_BYTES];
  uint64_t aad_length, text_length;
} gcm_state;

INLINE ghash_sum gcm_new_sum(const uint8_t hash_key[16]) {
  ghash_sum hash = {.key = {load64_be(hash_key + 8), load64_be(hash_key)}, .order = BIG_ENDIAN_BLOCKS};
  polyval_times_x(hash.key);
  return hash;
}

INLINE void gcm_mask_sum(uint8_t tag[TAG_BYTES], const uint64_t sum[2], const uint8_t tag_mask[TAG_BYTES]) {
  store64_be(tag, sum[1] ^ load64_be(tag_mask));
  store64_be(tag + 8, sum[0] ^ load64_be(tag_mask + 8));
}

/* GHASH or POLYVAL of the bytes, and of zeros up to a whole block. */
void hash_padded(ghash_sum *, const job *, const uint8_t *in, size_t length);

void gcm_start(gcm_state *, const uint8_t hash_key[16], const uint8_t tag_mask[TAG_BYTES]);
void gcm_absorb_aad(gcm_state *, const job *, const uint8_t *in, size_t length);
void gcm_absorb_text(gcm_state *, const job *, const uint8_t *ciphertext, size_t length);
void gcm_finish(gcm_state *, const job *, uint8_t tag[TAG_BYTES]);
