/* The steps of AEGIS (RFC 10032), for every backend. The including file supplies a 16-byte `vec` with vec_load,
 * vec_store, vec_xor and vec_and, and defines ring_rounds. */
#pragma once

#include "kernels/aegis.h"

/* Replaces each block with an AES round of the one before it, under its key. The blocks form a ring. */
VECTOR_INLINE void ring_rounds(vec s[8], const vec keys[8], int blocks);

/* A block that takes input becomes the XOR of a round, itself and the input. The round instruction adds one of those,
 * and the other comes after it. That should be the one that is ready last: the block itself if the input `is_early`. */
VECTOR_INLINE void aegis_update(vec s[8], int blocks, const vec input[2], bool is_early) {
  vec keys[8], after[2];
  UNROLL for (int i = 0; i < blocks; i++)
    keys[i] = s[i];
  UNROLL for (int half = 0; half < blocks / 4; half++) {
    after[half] = is_early ? s[4 * half] : input[half];
    if (is_early) keys[4 * half] = input[half];
  }
  ring_rounds(s, keys, blocks);
  UNROLL for (int half = 0; half < blocks / 4; half++)
    s[4 * half] = vec_xor(s[4 * half], after[half]);
}

VECTOR_INLINE vec aegis_keystream(const vec s[8], int blocks, int half) {
  if (blocks == 6) return vec_xor(vec_xor(s[1], s[4]), vec_xor(s[5], vec_and(s[2], s[3])));
  return vec_xor(vec_xor(s[1 + 4 * half], s[6 - 4 * half]), vec_and(s[2 + 4 * half], s[3 + 4 * half]));
}

VECTOR_INLINE void aegis_steps(aegis_state *state, int blocks, aegis_action action, bool is_early, uint8_t *out,
                               const uint8_t *in, size_t steps) {
  vec s[8], plaintext[2];
  UNROLL for (int i = 0; i < blocks; i++)
    s[i] = vec_load(state->blocks[i]);
  for (size_t at = 0; steps > 0; steps--) {
    UNROLL for (int half = 0; half < blocks / 4; half++, at += 16) {
      plaintext[half] = vec_load(in + at);
      if (action == AEGIS_ABSORB) continue;
      vec converted = vec_xor(plaintext[half], aegis_keystream(s, blocks, half));
      vec_store(out + at, converted);
      if (action == AEGIS_DECRYPT) plaintext[half] = converted;
    }
    aegis_update(s, blocks, plaintext, is_early);
  }
  UNROLL for (int i = 0; i < blocks; i++)
    vec_store(state->blocks[i], s[i]);
}

/* A software round is so long that one loop can serve every action. */
#define AEGIS_SOFTWARE_KERNELS(backend)                                                                                \
  void aegis128l_##backend(aegis_state *state, aegis_action action, uint8_t *out, const uint8_t *in, size_t steps) {   \
    aegis_steps(state, 8, action, false, out, in, steps);                                                              \
  }                                                                                                                    \
  void aegis256_##backend(aegis_state *state, aegis_action action, uint8_t *out, const uint8_t *in, size_t steps) {    \
    aegis_steps(state, 6, action, false, out, in, steps);                                                              \
  }

/* With AES instructions a step takes only a few cycles, so each action has a loop of its own. */
#define AEGIS_HARDWARE_KERNEL(name, blocks)                                                                            \
  KERNEL void name(aegis_state *state, aegis_action action, uint8_t *out, const uint8_t *in, size_t steps) {           \
    if (action == AEGIS_ABSORB) aegis_steps(state, blocks, AEGIS_ABSORB, true, out, in, steps);                        \
    if (action == AEGIS_ENCRYPT) aegis_steps(state, blocks, AEGIS_ENCRYPT, true, out, in, steps);                      \
    if (action == AEGIS_DECRYPT) aegis_steps(state, blocks, AEGIS_DECRYPT, false, out, in, steps);                     \
  }
