/* SOSEMANUK with only its state machine left serial. Include a backend's vector.h first.
 *
 * Squaring the register's recurrence twice gives
 *   s[t + 40] = s[t + 36] ^ s[t + 12] / alpha^4 ^ s[t] * alpha^4,
 * in which 16 cells need only older ones multiplied. The backend supplies that as extend_register,
 * which makes s[40] to s[55], and it runs in the state machine's idle slots. */
#pragma once

#include "portable/serpent_sbox.h"
#include "portable/sosemanuk_step.h"
#include "vector/blocks.h"
#include "vector/words.h"

enum { HISTORY = 40, BATCH_BLOCKS = 16, BATCH = 16 * BATCH_BLOCKS };

VECTOR_INLINE void extend_register(uint32_t *s);

/* Makes LANES blocks. Transposing puts every fourth step in one vector, as the S-box wants them. */
VECTOR_INLINE void output_blocks(uint8_t *out, const uint8_t *in, const uint32_t *s, const uint32_t *r1,
                                 const uint32_t *r2) {
  vec x[4];
  words f[4], mixed[4];
  UNROLL for (int i = 0, t = 0; i < 4; i++, t += 4 * LANES)
    x[i] = vec_xor(vec_add32(vec_load(s + t + 9), vec_load(r1 + t)), vec_load(r2 + t));
  transpose_words(x);
  UNROLL for (int i = 0; i < 4; i++)
    f[i] = (words)x[i];
  SERPENT_SBOX(mixed, f, SERPENT_S2)
  UNROLL for (int i = 0; i < 4; i++)
    x[i] = (vec)mixed[i];
  transpose_words(x);
  UNROLL for (int i = 0, t = 0; i < 4; i++, t += 4 * LANES)
    vec_store(out + 4 * t, vec_xor(vec_xor(x[i], vec_load(s + t)), vec_load(in + 4 * t)));
}

VECTOR_INLINE void sosemanuk_vectors(sosemanuk_state *state, uint8_t *out, const uint8_t *in, size_t blocks) {
  /* The history costs as much as two blocks made the plain way. */
  size_t plain = blocks < 4 ? blocks : blocks % LANES;
  if (plain > 0) sosemanuk_portable(state, out, in, plain);
  out += 64 * plain, in += 64 * plain, blocks -= plain;
  if (blocks == 0) return;

  _Alignas(64) uint32_t cells[8 + HISTORY + BATCH], r1_after[BATCH], r2_after[BATCH];
  uint32_t *s = cells + 8, r1 = state->r1, r2 = state->r2;
  copy_bytes(s, state->cells, sizeof state->cells);
  for (int t = 10; t < HISTORY; t++) s[t] = next_cell(s + t - 10);

  while (blocks > 0) {
    size_t count = smaller(blocks, BATCH_BLOCKS), steps = 16 * count;
    for (size_t t = 0; t < steps; t += 16) {
      extend_register(s + t);
      UNROLL for (size_t i = 0; i < 16; i++) {
        step_machine(&r1, &r2, s + t + i);
        /* Volatile, or compilers gather these into vectors, which costs more than the stores. */
        ((volatile uint32_t *)r1_after)[t + i] = r1, ((volatile uint32_t *)r2_after)[t + i] = r2;
      }
    }
    for (size_t t = 0; t < steps; t += 16 * LANES)
      output_blocks(out + 4 * t, in + 4 * t, s + t, r1_after + t, r2_after + t);
    __builtin_memmove(s, s + steps, HISTORY * sizeof *s);
    out += 4 * steps, in += 4 * steps, blocks -= count;
  }
  copy_bytes(state->cells, s, sizeof state->cells);
  state->r1 = r1, state->r2 = r2;
}
