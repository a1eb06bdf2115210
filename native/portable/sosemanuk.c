#include "portable/serpent_sbox.h"
#include "portable/sosemanuk_step.h"

void sosemanuk_portable(sosemanuk_state *state, uint8_t *out, const uint8_t *in, size_t blocks) {
  uint32_t s[10 + 16], r1 = state->r1, r2 = state->r2;
  copy_bytes(s, state->cells, sizeof state->cells);
  for (; blocks > 0; blocks--) {
    for (int t = 0; t < 16; t += 4, out += 16, in += 16) {
      uint32_t f[4], mixed[4];
      for (int i = 0; i < 4; i++) {
        step_machine(&r1, &r2, s + t + i);
        f[i] = (s[t + i + 9] + r1) ^ r2;
        s[t + i + 10] = next_cell(s + t + i);
      }
      SERPENT_SBOX(mixed, f, SERPENT_S2)
      UNROLL for (int i = 0; i < 4; i++)
        store32(out + 4 * i, load32(in + 4 * i) ^ mixed[i] ^ s[t + i]);
    }
    copy_bytes(s, s + 16, sizeof state->cells);
  }
  copy_bytes(state->cells, s, sizeof state->cells);
  state->r1 = r1, state->r2 = r2;
}
