#include "avx2/vector.h"

#include "vector/chacha_apart.h"

KERNEL void chacha_apart_avx2(const chacha_blocks_apart *blocks) { chacha_apart(blocks); }
