/* Multiplies 16 of SOSEMANUK's cells by alpha^4, or divides them, with nibble look-ups inside a register.
 * A "plane" holds the same byte of each cell. Include a backend's vector.h first. */
#pragma once

#include "portable/sosemanuk_step.h"
#include "vector/blocks.h"

#define BOTH_WAYS(byte, times, over)                                                                                   \
  {NIBBLE_TABLE(uint8_t, 8 * byte, times##_BITS), NIBBLE_TABLE(uint8_t, 8 * (3 - byte), over##_BITS)}
#define PLANE_TABLES(byte) {BOTH_WAYS(byte, ALPHA_LOW, INVERSE_LOW), BOTH_WAYS(byte, ALPHA_HIGH, INVERSE_HIGH)}

/* By plane, nibble and direction. With a cell's bytes reversed, dividing has the same shape as multiplying. */
static const uint8_t PLANE_MULTIPLES[4][2][2][16] = {PLANE_TABLES(0), PLANE_TABLES(1), PLANE_TABLES(2),
                                                     PLANE_TABLES(3)};
static const uint8_t GROUP_BYTES[2][16] = {{0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15},
                                           {3, 7, 11, 15, 2, 6, 10, 14, 1, 5, 9, 13, 0, 4, 8, 12}};

enum { MULTIPLY, DIVIDE };

/* Takes cells, and leaves planes: the highest byte's first after DIVIDE. A second lane goes the next direction. */
VECTOR_INLINE void scale_into_planes(vec x[4], int direction) {
  UNROLL for (int i = 0; i < 4; i++)
    x[i] = vec_pick_bytes(x[i], vec_load(GROUP_BYTES[direction]));
  transpose_words(x);
  UNROLL for (int power = 0; power < 4; power++) {
    vec low = vec_low_nibbles(x[3]), high = vec_high_nibbles(x[3]);
    UNROLL for (int plane = 3; plane >= 0; plane--) {
      vec multiple = vec_xor(vec_look_up(vec_load(PLANE_MULTIPLES[plane][0][direction]), low),
                             vec_look_up(vec_load(PLANE_MULTIPLES[plane][1][direction]), high));
      x[plane] = plane == 0 ? multiple : vec_xor(multiple, x[plane - 1]);
    }
  }
}
