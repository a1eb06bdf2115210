#include "portable/poly1305_step.h"

void poly1305_portable(poly1305_sum *sum, const uint8_t *in, size_t blocks) {
  poly1305_registers registers = poly1305_load(sum);
  for (; blocks > 0; blocks--, in += 16) poly1305_step(&registers, in);
  poly1305_store(sum, &registers);
}
