/* Bit planes of four AES blocks in 64-bit words. A plane's byte 4 c + r is row r of column c in its
 * low nibble, and of column c + 2 in its high one, with one bit for each block. */
#pragma once

#include "core/bytes.h"

typedef uint64_t plane;
enum { SLICED_BLOCKS = 4 };

INLINE int part_offset(int part) { return 16 * (part % 4) + 8 * (part / 4); }

INLINE plane next_row(plane x) { return (x >> 8 & 0x00ffffff00ffffff) | (x << 24 & 0xff000000ff000000); }

INLINE plane opposite_row(plane x) { return (x >> 16 & 0x0000ffff0000ffff) | (x << 16 & 0xffff0000ffff0000); }

/* Moves by two columns the bytes whose low nibbles `mask` covers. */
INLINE plane swap_nibbles(plane x, uint64_t mask) {
  plane moved = (x >> 4 ^ x) & mask;
  return x ^ moved ^ moved << 4;
}

/* Rows 1 and 3 change halves, which moves them by one column or three; the nibble swap settles which. */
INLINE plane swap_odd_rows(plane x) { return (x & 0x00ff00ff00ff00ff) | rotr64(x & 0xff00ff00ff00ff00, 32); }

INLINE plane shift_rows(plane x) { return swap_nibbles(swap_odd_rows(x), 0x000f0f000f0f0000); }

INLINE plane inverse_shift_rows(plane x) { return swap_odd_rows(swap_nibbles(x, 0x000f0f000f0f0000)); }

INLINE plane key_plane(const uint8_t round_key[16], int bit) {
  plane bits = (load64(round_key) >> bit & 0x0101010101010101) | (load64(round_key + 8) >> bit & 0x0101010101010101)
                                                                     << 4;
  bits |= bits << 1;
  return bits | bits << 2;
}

#include "portable/aes_bitsliced.h"
