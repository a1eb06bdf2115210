#include "neon/vector.h"

#include "vector/chacha_apart.h"

KERNEL void chacha_apart_neon(const chacha_blocks_apart *blocks) { chacha_apart(blocks); }
