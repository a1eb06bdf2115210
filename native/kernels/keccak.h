#pragma once

#include "core/bytes.h"

#ifdef __x86_64__
enum { KECCAK_MAX_WIDTH = 8 };
#else
enum { KECCAK_MAX_WIDTH = 2 };
#endif

enum { KECCAK_MAX_RATE = 168 };
extern const uint64_t KECCAK_ROUND_CONSTANTS[24];

/* For each block, XORs in `rate` bytes, which may be none, and permutes. */
typedef void keccak_kernel(uint64_t state[25], const uint8_t *in, size_t blocks, size_t rate);

/* The same on as many states as the backend's width. Their words are interleaved. */
typedef void keccak_batch_kernel(uint64_t *states, const uint8_t *const inputs[], size_t blocks, size_t rate);

keccak_kernel keccak_portable, keccak_bmi, keccak_wasm, keccak_avx512;
keccak_batch_kernel keccak_x2_simd128, keccak_x2_neon, keccak_x4_avx2, keccak_x8_avx512;
