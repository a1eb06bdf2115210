#pragma once

#include "core/bytes.h"

/* XORs 64-byte blocks of keystream. Word 12 of ChaCha's `input`, or 8 of Salsa20's, counts them and
 * does not wrap within a call. */
typedef void counted_kernel(const uint32_t input[16], unsigned rounds, uint8_t *out, const uint8_t *in, size_t blocks);
