/* Mac5G (3GPP TS 35.246), the MAC of 5G's 256-bit algorithms: POLYVAL under a key H, a last product with a key Q, and a
 * mask P. The cipher makes all three for each packet. */
#pragma once

#include "core/algorithm.h"

enum { MAC5G_KEY_BYTES = 48 };

typedef struct {
  ghash_sum hash;
  uint8_t keys[MAC5G_KEY_BYTES]; /* H, Q and P */
  uint64_t aad_bits_left, text_bits_left;
} mac5g;

/* Expects `keys` to be filled in, and the request to have both lengths in bits. */
void mac5g_start(mac5g *, const job *);

/* Takes the next piece of the aad or of the ciphertext, and ignores whatever lies past its last bit. */
void mac5g_absorb(mac5g *, const job *, uint64_t *bits_left, const uint8_t *in, size_t length);

void mac5g_finish(mac5g *, const job *, uint8_t tag[TAG_BYTES]);
