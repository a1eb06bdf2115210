#pragma once

#include "core/bytes.h"

/* SNOW 5G (3GPP TS 35.240) is SNOW-V with three changes: its additions have 16 bits instead of 32, its tap T2 is the
 * high half of A instead of the low, and its registers have simpler feedback. A kernel body serves both. */
typedef enum { SNOW_V, SNOW_5G } snow_variant;

/* `low` is cells 0 to 7 of the registers A and B, and `high` cells 8 to 15. */
typedef struct {
  uint16_t low[2][8], high[2][8];
  uint32_t r1[4], r2[4], r3[4];
} snow_v_state;

/* XORs 16 bytes of keystream for each step. With no `out` the steps are those of the set-up, whose
 * output goes back into A. */
typedef void snow_v_kernel(snow_v_state *, uint8_t *out, const uint8_t *in, size_t steps);

/* Defines such a kernel from the `snow_steps` of the including file. */
#define SNOW_KERNEL(name, variant)                                                                                     \
  KERNEL void name(snow_v_state *state, uint8_t *out, const uint8_t *in, size_t steps) {                               \
    snow_steps(variant, state, out, in, steps);                                                                        \
  }

enum { SNOW_V_MAX_LANES = 4 };

/* A SNOW-V generator for each of the backend's AES lanes, laid out as its kernels like. */
typedef struct {
  _Alignas(64) uint8_t vectors[7][16 * SNOW_V_MAX_LANES];
} snow_v_lanes_state;

/* The whole set-up, under one key and with a 16-byte nonce for each lane. */
typedef void snow_v_start_lanes_kernel(snow_v_lanes_state *, const uint8_t key[32], const uint8_t first_cells_of_b[16],
                                       const uint8_t *const nonces[]);

typedef struct {
  uint8_t *bytes;
  size_t steps;
} snow_v_span;

/* XORs each lane's keystream into its span, in place. Every lane moves on by the steps of the longest. */
typedef void snow_v_lanes_kernel(snow_v_lanes_state *, const snow_v_span spans[]);

snow_v_start_lanes_kernel snow_v_start_lanes_vaes256, snow_v_start_lanes_vaes512;
snow_v_lanes_kernel snow_v_lanes_vaes256, snow_v_lanes_vaes512;
snow_v_kernel snow_v_portable, snow_v_simd128, snow_v_neon, snow_v_armv8, snow_v_avx2, snow_v_avx512;
snow_v_kernel snow_5g_portable, snow_5g_simd128, snow_5g_neon, snow_5g_armv8, snow_5g_aesni;
