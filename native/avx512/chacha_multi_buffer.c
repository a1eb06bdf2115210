#include "avx512/vector.h"

#include "vector/chacha_multi_buffer.h"

KERNEL void chacha_multi_buffer_avx512(const chacha_multi_buffer_blocks *blocks) { chacha_multi_buffer(blocks); }
