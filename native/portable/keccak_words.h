/* Keccak on one state, in 64-bit words. Define LANE_INLINE first. */
#pragma once

#include "core/bytes.h"

typedef uint64_t lane;
#define lane_rotl(a, count) rotr64(a, 64 - (count))
#define lane_read load64

#include "portable/keccak_rounds.h"
