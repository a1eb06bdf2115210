/* The half of GCM (SP 800-38D) that does not depend on the cipher. AES and SNOW-V share it. */
#pragma once

#include "core/keystream.h"

typedef struct {
  ghash_sum hash;
  uint8_t tag_mask[TAG_BYTES];
  uint64_t aad_length, text_length;
} gcm_state;

void gcm_start(gcm_state *, const uint8_t hash_key[16], const uint8_t tag_mask[TAG_BYTES]);
void gcm_absorb_aad(gcm_state *, const job *, const uint8_t *in, size_t length);
void gcm_absorb_text(gcm_state *, const job *, const uint8_t *ciphertext, size_t length);
void gcm_finish(gcm_state *, const job *, uint8_t tag[TAG_BYTES]);
