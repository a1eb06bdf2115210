#include "simd128/vector.h"

#include "vector/ghash_permute.h"

void ghash_simd128(ghash_sum *hash, const uint8_t *in, size_t blocks) { ghash_by_permutes(hash, in, blocks); }
