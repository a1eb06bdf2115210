#pragma once

#include "core/bytes.h"

typedef struct {
  uint32_t cells[10], r1, r2;
} sosemanuk_state;

/* XORs 64-byte blocks of keystream. */
typedef void sosemanuk_kernel(sosemanuk_state *, uint8_t *out, const uint8_t *in, size_t blocks);

sosemanuk_kernel sosemanuk_portable, sosemanuk_simd128, sosemanuk_avx2, sosemanuk_avx512, sosemanuk_neon;
void sosemanuk_set_up_portable(sosemanuk_state *, const uint8_t padded_key[32], const uint8_t nonce[16]);
