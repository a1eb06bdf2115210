#pragma once

#include "kernels/counted.h"

counted_kernel salsa_portable, salsa_simd128, salsa_avx2, salsa_avx512, salsa_neon;
void hsalsa20_portable(uint32_t subkey[8], const uint32_t input[16]);
