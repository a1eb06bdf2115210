#include "neon/vector.h"

#include "vector/sosemanuk_one_lane.h"

void sosemanuk_neon(sosemanuk_state *state, uint8_t *out, const uint8_t *in, size_t blocks) {
  sosemanuk_vectors(state, out, in, blocks);
}
