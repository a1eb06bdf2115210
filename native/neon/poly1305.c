#include "neon/vector.h"

#include "vector/poly1305_matrix.h"

void poly1305_neon(poly1305_sum *sum, const uint8_t *in, size_t blocks) { poly1305_by_matrix(sum, in, blocks); }
