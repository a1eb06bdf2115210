#pragma once

#include "kernels/counted.h"

counted_kernel chacha_portable, chacha_simd128, chacha_avx2, chacha_avx512, chacha_neon;
void hchacha20_portable(uint32_t subkey[8], const uint32_t input[16]);
