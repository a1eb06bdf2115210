#pragma once

#include "core/bytes.h"

/* `low` is cells 0 to 7 of the registers A and B, and `high` cells 8 to 15. */
typedef struct {
  uint16_t low[2][8], high[2][8];
  uint32_t r1[4], r2[4], r3[4];
} snow_v_state;

/* XORs 16 bytes of keystream for each step. With no `out` the steps are those of the set-up, whose
 * output goes back into A. */
typedef void snow_v_kernel(snow_v_state *, uint8_t *out, const uint8_t *in, size_t steps);

snow_v_kernel snow_v_portable, snow_v_simd128, snow_v_neon, snow_v_armv8, snow_v_avx2, snow_v_avx512;
