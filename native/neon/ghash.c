#include "neon/vector.h"

#include "vector/ghash_permute.h"

void ghash_neon(ghash_sum *hash, const uint8_t *in, size_t blocks) { ghash_by_permutes(hash, in, blocks); }
