#pragma once

#include "core/bytes.h"

/* A number modulo 2^255 - 19 in limbs of 51 bits, each of which may be a little over. */
typedef uint64_t field25519[5];

/* Leaves the multiple of u as x / z. The scalar is clamped, so no swap is due after its last bit. */
typedef void x25519_ladder_kernel(field25519 x, field25519 z, const uint8_t scalar[32], const field25519 u);

/* 1 if the ladder swaps its points before bit t. Secret. */
INLINE uint32_t ladder_swap(const uint8_t scalar[32], int t) {
  return (scalar[t / 8] >> t % 8 ^ scalar[(t + 1) / 8] >> (t + 1) % 8) & 1;
}

x25519_ladder_kernel x25519_ladder_portable, x25519_ladder_neon, x25519_ladder_avx2, x25519_ladder_ifma;
void x25519_divide_portable(field25519 x, const field25519 z);
