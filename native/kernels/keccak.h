#pragma once

#include "core/request.h"

enum { KECCAK_MAX_RATE = 168 };
extern const uint64_t KECCAK_ROUND_CONSTANTS[24];

/* For each block, XORs in `rate` bytes, which may be none, and permutes. A batch kernel takes several
 * states with their words interleaved, and inputs that are BATCH_SLOT_BYTES apart. */
typedef void keccak_kernel(uint64_t *states, const uint8_t *in, size_t blocks, size_t rate);

keccak_kernel keccak_portable, keccak_bmi, keccak_wasm, keccak_avx512, keccak_x2_simd128, keccak_x2_neon,
    keccak_x4_avx2, keccak_x8_avx512;
