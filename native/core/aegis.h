#pragma once

#include "core/algorithm.h"

/* The request's variant is the key's length in bytes: 16 for AEGIS-128L, and 32 for AEGIS-256. So is a nonce's. */
INLINE size_t aegis_key_bytes(const job *job) { return job->request->variant == 32 ? 32 : 16; }

extern const algorithm aegis_algorithm, aegis_long_tag_algorithm;
