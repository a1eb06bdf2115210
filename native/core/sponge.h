/* The sponge of FIPS 202, for input and output of any length. */
#pragma once

#include "core/algorithm.h"

/* The bits that tell the functions apart, and the first bit of the padding. */
enum { SHA3_SUFFIX = 0x06, SHAKE_SUFFIX = 0x1f };

typedef struct {
  uint64_t words[25];
  uint32_t used;      /* bytes of the current block; public */
  uint32_t squeezing; /* public */
} sponge;

/* A sponge starts as all zeros. `shape` is its rate in bytes, plus 256 times its suffix. */
void sponge_absorb(sponge *, const job *, uint32_t shape, const uint8_t *in, size_t length);
void sponge_squeeze(sponge *, const job *, uint32_t shape, uint8_t *out, size_t length);

/* The shape may have come from JavaScript, so the rate is bounded again. */
INLINE size_t rate_of(uint32_t shape) { return smaller(shape & 0xf8 ? shape & 0xf8 : 8, KECCAK_MAX_RATE); }
