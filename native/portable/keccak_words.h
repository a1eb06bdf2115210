/* Keccak on one state, in 64-bit words. Define WORD_INLINE first. */
#pragma once

#include "core/bytes.h"

typedef uint64_t word;
#define word_rotl(a, count) rotr64(a, 64 - (count))
#define word_read(inputs, at) load64(inputs[0] + at)

#include "portable/keccak_rounds.h"
