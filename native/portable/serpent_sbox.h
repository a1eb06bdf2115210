/* Serpent's S-boxes, on four words at once, one bit position at a time.
 *
 * Each is written as its published table, with the output for 0 in the first digit. The compiler
 * turns that into sums of products (the algebraic normal form), so no table exists at run time. */
#pragma once

#include "core/bytes.h"

#define SERPENT_S0 UINT64_C(0x38f1a65bed42709c)
#define SERPENT_S1 UINT64_C(0xfc27905a1be86d34)
#define SERPENT_S2 UINT64_C(0x86793cafd1e40b52)
#define SERPENT_S3 UINT64_C(0x0fb8c963d124a75e)
#define SERPENT_S4 UINT64_C(0x1f83c0b6254a9e7d)
#define SERPENT_S5 UINT64_C(0xf52b4a9c03e8d671)
#define SERPENT_S6 UINT64_C(0x72c5846be91fd3a0)
#define SERPENT_S7 UINT64_C(0x1df0e82b74ca9356)

/* Digit m of the result says which outputs hold the product of the inputs that m's bits name. */
INLINE uint64_t normal_form(uint64_t table) {
  table ^= (table & 0xf0f0f0f0f0f0f0f0) >> 4;
  table ^= (table & 0xff00ff00ff00ff00) >> 8;
  table ^= (table & 0xffff0000ffff0000) >> 16;
  return table ^ table >> 32;
}

/* The function of x[0] and x[1] whose four terms, for one output, start at digit `first`. There are
 * only 16 of these, so the outputs share them. */
#define SBOX_TERM(form, digit, output) (0 - (uint32_t)((form) >> (60 - 4 * (digit) + (output)) & 1))
#define SBOX_QUARTER(x, form, first, output)                                                                           \
  ((x[0] & SBOX_TERM(form, first + 1, output)) ^ (x[1] & SBOX_TERM(form, first + 2, output)) ^                         \
   (x[0] & x[1] & SBOX_TERM(form, first + 3, output)) ^ SBOX_TERM(form, first, output))

/* y = S(x), for arrays of 32-bit words or of vectors of them. */
#define SERPENT_SBOX(y, x, table)                                                                                      \
  UNROLL for (int output = 0; output < 4; output++) {                                                                  \
    const uint64_t form = normal_form(table);                                                                          \
    y[output] = SBOX_QUARTER(x, form, 0, output) ^ (x[2] & SBOX_QUARTER(x, form, 4, output)) ^                         \
                (x[3] & (SBOX_QUARTER(x, form, 8, output) ^ (x[2] & SBOX_QUARTER(x, form, 12, output))));              \
  }
