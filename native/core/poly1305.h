#pragma once

#include "core/algorithm.h"

typedef struct {
  poly1305_sum sum;
  uint64_t s[2];
} poly1305_state;

/* Clamps the key (RFC 8439, 2.5). */
static inline void poly1305_init(poly1305_state *state, const uint8_t key[32]) {
  *state = (poly1305_state){
      .sum.r = {load64(key) & 0x0ffffffc0fffffff, load64(key + 8) & 0x0ffffffc0ffffffc},
      .s = {load64(key + 16), load64(key + 24)},
  };
}

/* Fills a last partial block with zeros, as the AEAD does. */
void poly1305_absorb_padded(poly1305_state *, const job *, const uint8_t *in, size_t length);

/* Ends a last partial block with a 1 byte, as the plain MAC does. */
void poly1305_absorb_message(poly1305_state *, const job *, const uint8_t *in, size_t length);

void poly1305_finish(const poly1305_state *, uint8_t tag[TAG_BYTES]);
