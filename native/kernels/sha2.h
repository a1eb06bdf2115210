#pragma once

#include "core/bytes.h"

/* Each compresses whole blocks into `hash`. */
void sha256_portable(uint32_t hash[8], const uint8_t *in, size_t blocks);
void sha512_portable(uint64_t hash[8], const uint8_t *in, size_t blocks);
