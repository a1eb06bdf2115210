/* Argon2's passes over its memory (RFC 9106, 3.2 and 3.4), some turns at a time, in place. A turn makes one block.
 * The variant's low 24 bits are the number of rows, which the RFC calls lanes. The next two are the RFC's number for
 * the type, and the one after those is set for version 16, whose later passes overwrite a block instead of adding to
 * it.
 *
 * The table is two blocks for each row, then the matrix. The caller writes each row's first two blocks there, and
 * finds its last block in the first of them. A pass goes through its four slices, and each slice row by row.
 * The rows of one slice do not depend on each other, so threads may share them out. */
#include "core/turns.h"

enum { BLOCK = ARGON2_BLOCK_BYTES, SLICES = 4, ADDRESSES_IN_BLOCK = BLOCK / 8 };
enum { TYPE_D, TYPE_I, TYPE_ID };

INLINE uint32_t rows_of(const job *job) { return job->request->variant & 0xffffff; }
INLINE uint32_t type_of(const job *job) { return job->request->variant >> 24 & 3; }
INLINE bool is_version_16(const job *job) { return job->request->variant >> 26 & 1; }

/* A segment is the part of one row that lies in one slice. */
typedef struct {
  uint8_t *table;
  uint32_t rows, blocks, pass, slice, row;
} segment;

static argon2_candidates candidates_at(segment at, uint32_t index) {
  uint32_t finished = (at.pass == 0 ? at.slice : SLICES - 1) * at.blocks;
  return (argon2_candidates){
      .matrix = at.table + (size_t)2 * at.rows * BLOCK,
      .row_blocks = SLICES * at.blocks,
      .own_row = at.row,
      .rows = finished == 0 ? 1 : at.rows,
      .first_column = at.pass == 0 ? 0 : (at.slice + 1) % SLICES * at.blocks,
      .in_own_row = finished + index - 1,
      .in_other_rows = finished - (index == 0),
  };
}

/* Public words that pick the references, so that no address depends on a secret. Argon2i uses them throughout, Argon2id
 * in the first half of its first pass, and Argon2d never. */
static void make_addresses(const job *job, uint8_t addresses[BLOCK], segment at, uint32_t index) {
  _Alignas(4) static const uint8_t zeros[BLOCK];
  uint64_t input[BLOCK / 8] = {at.pass,
                               at.row,
                               at.slice,
                               SLICES * at.rows * at.blocks,
                               job->request->pass_count,
                               type_of(job),
                               index / ADDRESSES_IN_BLOCK + 1};
  kernels_of(job)->argon2(addresses, zeros, (const uint8_t *)input, false, NULL);
  copy_bytes(input, addresses, BLOCK);
  kernels_of(job)->argon2(addresses, zeros, (const uint8_t *)input, false, NULL);
}

static void fill(const job *job, segment at, uint32_t first, uint32_t end) {
  size_t row_bytes = (size_t)SLICES * at.blocks * BLOCK;
  uint8_t *ends = at.table + (size_t)2 * at.row * BLOCK,
          *row = at.table + (size_t)2 * at.rows * BLOCK + at.row * row_bytes;
  uint8_t *block = row + ((size_t)at.slice * at.blocks + first) * BLOCK;
  _Alignas(4) uint8_t addresses[BLOCK];
  bool is_public = type_of(job) == TYPE_I || (type_of(job) == TYPE_ID && at.pass == 0 && at.slice < SLICES / 2);
  bool keeps_old = at.pass > 0 && !is_version_16(job);
  for (; at.pass == 0 && at.slice == 0 && first < 2 && first < end; first++, block += BLOCK) {
    copy_bytes(block, ends + first * BLOCK, BLOCK);
  }

  for (uint32_t index = first; index < end; index++, block += BLOCK) {
    const uint8_t *previous = (block == row ? row + row_bytes : block) - BLOCK, *word = previous;
    argon2_candidates now = candidates_at(at, index), next = candidates_at(at, index + 1);
    if (is_public) {
      if (index == first || index % ADDRESSES_IN_BLOCK == 0) make_addresses(job, addresses, at, index);
      word = addresses + 8 * (index % ADDRESSES_IN_BLOCK);
      if ((index + 1) % ADDRESSES_IN_BLOCK != 0) argon2_prefetch(argon2_reference(&next, load64(word + 8)));
    }
    kernels_of(job)->argon2(block, previous, argon2_reference(&now, load64(word)), keeps_old, is_public ? NULL : &next);
  }
  if (at.pass == job->request->pass_count - 1 && block == row + row_bytes) copy_bytes(ends, block - BLOCK, BLOCK);
}

static status take_turns(const job *job, uint8_t *table, const uint8_t *in) {
  const request *request = job->request;
  uint32_t rows = rows_of(job), table_blocks = request->in_length / BLOCK;
  if (rows == 0 || table_blocks / rows < 2 + 2 * SLICES) return STATUS_REFUSED;
  uint32_t segment_blocks = (table_blocks / rows - 2) / SLICES, pass_turns = SLICES * rows * segment_blocks;
  if (!has_turns(job, table, in, pass_turns)) return STATUS_REFUSED;

  uint32_t pass = request->pass, turn = request->first_turn;
  for (uint32_t left = request->turn_count, count; left > 0; left -= count) {
    uint32_t number = turn / segment_blocks, index = turn % segment_blocks;
    count = (uint32_t)smaller(left, segment_blocks - index);
    fill(job, (segment){table, rows, segment_blocks, pass, number / rows, number % rows}, index, index + count);
    turn = (turn + count) % pass_turns;
    pass += turn == 0;
  }
  return STATUS_DONE;
}

const algorithm argon2_algorithm = {.perform = take_turns};
