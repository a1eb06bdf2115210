#pragma once

#include "core/bytes.h"

/* BlockMix (RFC 7914, 4), on 128 * r bytes. */
void block_mix_portable(uint8_t *restrict out, const uint8_t *restrict in, size_t r);
