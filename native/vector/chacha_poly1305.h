/* ChaCha20 on the vector units, with Poly1305 between its rounds on the integer units, which would otherwise idle.
 * Include a backend's vector.h and a version of portable/poly1305_step.h first, and supply mac_step. */
#pragma once

#include "vector/chacha.h"

VECTOR_INLINE void mac_step(poly1305_registers *, const uint8_t in[16]);

typedef struct {
  poly1305_registers registers;
  const uint8_t *next, *end;
} running_mac;

/* The test also keeps a compiler from moving the step away from the rounds. */
VECTOR_INLINE void step_if_due(running_mac *mac) {
  if (mac->next == mac->end) return;
  mac_step(&mac->registers, mac->next);
  mac->next += 16;
}

/* A batch needs 16 steps for each lane. It has 19 turns for one lane, and 32 for two. */
VECTOR_INLINE void chacha_with_poly1305(const uint32_t input[16], uint8_t *out, const uint8_t *in, size_t blocks,
                                        poly1305_work *work) {
  _Static_assert(LANES <= 2, "the integer units cannot keep up with wider vectors");
  uint32_t shared[16];
  share_first_round(shared, input);
  running_mac mac = {poly1305_load(work->sum), work->next, NULL};
  for (size_t done = 0; done < blocks; done += 4 * LANES) {
    mac.end = mac.next + smaller(4 * ROW_SET_BYTES, (size_t)(work->end - mac.next));
    prefetch_batch(out + 64 * done, in + 64 * done);
    vec x[16], counters = first_round(x, shared, input[12] + (uint32_t)done);
    if (LANES == 2) step_if_due(&mac);
    for (unsigned round = 2;; round += 2) {
      step_if_due(&mac);
      vec_diagonal_round(x);
      if (LANES == 2) step_if_due(&mac);
      if (round >= 20) break;
      step_if_due(&mac);
      vec_column_round(x);
    }
    if (LANES == 2) step_if_due(&mac);
    feed_words_forward(x, input, counters);
    if (LANES == 2) step_if_due(&mac);
    xor_word_vectors(out + 64 * done, in + 64 * done, x, blocks - done);
  }
  poly1305_store(work->sum, &mac.registers);
  work->next = mac.next;
}
