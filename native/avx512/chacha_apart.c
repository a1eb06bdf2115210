#include "avx512/vector.h"

#include "vector/chacha_apart.h"

KERNEL void chacha_apart_avx512(const chacha_blocks_apart *blocks) { chacha_apart(blocks); }
