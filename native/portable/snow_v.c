/* SNOW-V as its paper gives it, and SNOW 5G, with both AES rounds of a step in one bitsliced pass. */
#include "kernels/snow_v.h"
#include "core/secret.h"
#include "portable/aes_planes.h"

static uint16_t times_x(uint16_t cell, uint16_t reduction) {
  return (uint16_t)(cell << 1 ^ (mask32(cell >> 15) & reduction));
}

static uint16_t over_x(uint16_t cell, uint16_t reduction) {
  return (uint16_t)(cell >> 1 ^ (mask32(cell & 1) & reduction));
}

/* None of the eight new cells depends on another. */
static void tick_eight_times(snow_variant variant, snow_v_state *state) {
  uint16_t a[16], b[16];
  for (int i = 0; i < 8; i++) {
    a[i] = state->low[0][i], a[8 + i] = state->high[0][i];
    b[i] = state->low[1][i], b[8 + i] = state->high[1][i];
  }
  copy_bytes(state->low, state->high, sizeof state->low);
  for (int i = 0; i < 8; i++) {
    if (variant == SNOW_5G) {
      state->high[0][i] = b[i] ^ times_x(a[i], 0x4a6d) ^ a[i + 7];
      state->high[1][i] = a[i] ^ times_x(b[i], 0xcc87) ^ b[i + 8];
    } else {
      state->high[0][i] = b[i] ^ times_x(a[i], 0x990f) ^ a[i + 1] ^ over_x(a[i + 8], 0xcc87);
      state->high[1][i] = a[i] ^ times_x(b[i], 0xc963) ^ b[i + 3] ^ over_x(b[i + 8], 0xe4b1);
    }
  }
}

/* SNOW 5G adds the two halves of a word apart, so it takes back any carry from the low half into the high. */
static uint32_t add(snow_variant variant, uint32_t a, uint32_t b) {
  uint32_t sum = a + b, carries = sum ^ a ^ b;
  return variant == SNOW_5G ? sum - (carries & 0x10000) : sum;
}

static void update_fsm(snow_variant variant, snow_v_state *state) {
  const uint8_t *t2 = (const uint8_t *)(variant == SNOW_5G ? state->high[0] : state->low[0]);
  uint8_t sum[16], blocks[SLICED_BYTES] = {0}, *r1 = (uint8_t *)state->r1;
  for (int i = 0; i < 4; i++) store32(sum + 4 * i, add(variant, state->r2[i], state->r3[i] ^ load32(t2 + 4 * i)));

  plane q[8];
  copy_bytes(blocks, state->r1, 16);
  copy_bytes(blocks + 16, state->r2, 16);
  load_planes(q, blocks);
  sub_bytes(q);
  UNROLL for (int i = 0; i < 8; i++)
    q[i] = shift_rows(q[i]);
  mix_columns(q);
  store_planes(blocks, q);
  copy_bytes(state->r2, blocks, 16);
  copy_bytes(state->r3, blocks + 16, 16);

  UNROLL for (int i = 0; i < 16; i++)
    r1[i] = sum[i % 4 * 4 + i / 4];
}

static void snow_steps(snow_variant variant, snow_v_state *state, uint8_t *out, const uint8_t *in, size_t steps) {
  const uint8_t *t1 = (const uint8_t *)state->high[1];
  uint8_t z[16], *top_of_a = (uint8_t *)state->high[0];
  for (size_t at = 0; at < 16 * steps; at += 16) {
    for (int i = 0; i < 4; i++) store32(z + 4 * i, add(variant, state->r1[i], load32(t1 + 4 * i)) ^ state->r2[i]);
    update_fsm(variant, state);
    tick_eight_times(variant, state);
    if (out != NULL) {
      xor_block(out + at, in + at, z);
    } else {
      xor_block(top_of_a, top_of_a, z);
    }
  }
}

#define KERNEL
SNOW_KERNEL(snow_v_portable, SNOW_V)
SNOW_KERNEL(snow_5g_portable, SNOW_5G)
