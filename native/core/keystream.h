/* Counting and buffering for any cipher that makes its keystream in 64-byte blocks. */
#pragma once

#include "core/algorithm.h"

enum { BLOCK_BYTES = 64 };

typedef struct {
  uint64_t next_block;
  uint64_t spare_bytes; /* unused keystream at the end of `last_block`: under 64, and public */
  uint8_t last_block[BLOCK_BYTES];
} keystream;

/* A cipher that cannot seek ignores `first_block`: it is asked for its blocks in order. */
typedef void block_function(const job *, uint64_t first_block, uint8_t *out, const uint8_t *in, size_t blocks);

INLINE void keystream_start(keystream *stream, uint64_t block) {
  stream->next_block = block;
  stream->spare_bytes = 0;
}

/* The barrier keeps GCC from making a string instruction of this, which takes as long to start as a block of cipher. */
INLINE void zero_blocks(uint8_t *bytes, size_t blocks) {
  for (size_t i = 0; i < blocks; i++) {
    zero_bytes(bytes + i * BLOCK_BYTES, BLOCK_BYTES);
    __asm__("" ::: "memory");
  }
}

void keystream_seek(keystream *, block_function *, const job *);
void keystream_xor(keystream *, block_function *, const job *, uint8_t *out, const uint8_t *in, size_t length);
