/* The steps of AEGIS (RFC 10032), for every backend. The including file supplies a 16-byte `vec` with vec_load,
 * vec_store, vec_xor and vec_and, and defines turn_ring. */
#pragma once

#include "kernels/aegis.h"

/* XORs into each block one AES round of the block before it, all at once. The last block comes before the first. */
VECTOR_INLINE void turn_ring(vec s[8], int blocks);

VECTOR_INLINE vec aegis_keystream(const vec s[8], int blocks, int half) {
  if (blocks == 6) return vec_xor(vec_xor(s[1], s[4]), vec_xor(s[5], vec_and(s[2], s[3])));
  return vec_xor(vec_xor(s[1 + 4 * half], s[6 - 4 * half]), vec_and(s[2 + 4 * half], s[3 + 4 * half]));
}

VECTOR_INLINE void aegis_steps(aegis_state *state, int blocks, aegis_action action, uint8_t *out, const uint8_t *in,
                               size_t steps) {
  int halves = blocks == 8 ? 2 : 1;
  vec s[8], plaintext[2];
  UNROLL for (int i = 0; i < blocks; i++)
    s[i] = vec_load(state->blocks[i]);
  for (size_t at = 0; steps > 0; steps--) {
    UNROLL for (int half = 0; half < halves; half++, at += 16) {
      plaintext[half] = vec_load(in + at);
      if (action == AEGIS_ABSORB) continue;
      vec converted = vec_xor(plaintext[half], aegis_keystream(s, blocks, half));
      vec_store(out + at, converted);
      if (action == AEGIS_DECRYPT) plaintext[half] = converted;
    }
    turn_ring(s, blocks);
    UNROLL for (int half = 0; half < halves; half++)
      s[4 * half] = vec_xor(s[4 * half], plaintext[half]);
  }
  UNROLL for (int i = 0; i < blocks; i++)
    vec_store(state->blocks[i], s[i]);
}

/* A software round is so long that one loop can serve every action. */
#define AEGIS_SOFTWARE_KERNELS(backend)                                                                                \
  void aegis128l_##backend(aegis_state *state, aegis_action action, uint8_t *out, const uint8_t *in, size_t steps) {   \
    aegis_steps(state, 8, action, out, in, steps);                                                                     \
  }                                                                                                                    \
  void aegis256_##backend(aegis_state *state, aegis_action action, uint8_t *out, const uint8_t *in, size_t steps) {    \
    aegis_steps(state, 6, action, out, in, steps);                                                                     \
  }

/* With AES instructions a step takes only a few cycles, so each action has a loop of its own. */
#define AEGIS_HARDWARE_KERNEL(name, blocks)                                                                            \
  KERNEL void name(aegis_state *state, aegis_action action, uint8_t *out, const uint8_t *in, size_t steps) {           \
    if (action == AEGIS_ABSORB) aegis_steps(state, blocks, AEGIS_ABSORB, out, in, steps);                              \
    if (action == AEGIS_ENCRYPT) aegis_steps(state, blocks, AEGIS_ENCRYPT, out, in, steps);                            \
    if (action == AEGIS_DECRYPT) aegis_steps(state, blocks, AEGIS_DECRYPT, out, in, steps);                            \
  }
