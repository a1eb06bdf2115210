#pragma once

#include "core/bytes.h"

/* AEGIS-128L has eight blocks and takes 32 bytes in a step. AEGIS-256 has six and takes 16. */
typedef struct {
  uint8_t blocks[8][16];
} aegis_state;

typedef enum { AEGIS_ABSORB, AEGIS_ENCRYPT, AEGIS_DECRYPT } aegis_action;

/* Updates the state once for each step of input. Absorbing writes nothing, and `out` may be null then. */
typedef void aegis_kernel(aegis_state *, aegis_action, uint8_t *out, const uint8_t *in, size_t steps);

aegis_kernel aegis128l_portable, aegis128l_simd128, aegis128l_neon, aegis128l_armv8, aegis128l_aesni;
aegis_kernel aegis256_portable, aegis256_simd128, aegis256_neon, aegis256_armv8, aegis256_aesni;
