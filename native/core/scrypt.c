/* scrypt's ROMix (RFC 7914, 5), whose two loops are two passes. The variant is r, perhaps plus SCRYPT_HALVED.
 * The table is the block X, a spare one, and then V.
 *
 * A halved table holds only the even blocks of V, and a turn takes two steps. An odd block is computed again from the
 * one before it. That is half the memory, for one and a half times the work. */
#include "kernels/scrypt.h"
#include "core/secret.h"
#include "core/turns.h"

typedef struct {
  uint8_t *x, *v;
  size_t r, block_bytes, blocks, is_halved;
} table;

/* Each turn makes the next block of V from the one before, and the last turn makes X. */
static void fill(table table, size_t turn) {
  uint8_t *block = table.v + table.block_bytes * turn, *spare = table.x + table.block_bytes;
  if (turn == 0) copy_bytes(block, table.x, table.block_bytes);
  if (table.is_halved) block_mix_portable(spare, block, table.r);
  block_mix_portable(turn + 1 == table.blocks ? table.x : block + table.block_bytes, table.is_halved ? spare : block,
                     table.r);
}

/* Its addresses depend on secrets by design. X goes to the spare block and back, and the steps are even in number. */
static void mix(table table, size_t step) {
  size_t size = table.block_bytes;
  uint8_t *from = table.x + step % 2 * size, *to = table.x + (step + 1) % 2 * size;
  uint32_t index = load32(from + size - 64);
  const uint8_t *chosen = table.v + size * ((index >> table.is_halved) & (table.blocks - 1));
  for (size_t at = 0; at < size; at += 64) __builtin_prefetch(chosen + at);
  if (table.is_halved) {
    /* The odd block is always computed, so that no branch depends on the index. */
    block_mix_portable(to, chosen, table.r);
    chosen -= (size_t)(chosen - to) & mask32(index & 1);
  }
  xor_bytes(from, from, chosen, size);
  block_mix_portable(to, from, table.r);
}

static status take_turns(const job *job, uint8_t *out, const uint8_t *in) {
  const request *request = job->request;
  size_t r = request->variant % SCRYPT_HALVED, is_halved = request->variant >= SCRYPT_HALVED;
  if (r == 0 || request->in_length / 128 / r < 4 || request->pass_count != 2) return STATUS_REFUSED;
  size_t blocks = request->in_length / 128 / r - 2;
  if ((blocks & (blocks - 1)) != 0 || !has_turns(job, out, in, (uint32_t)blocks)) return STATUS_REFUSED;

  table table = {out, out + 256 * r, r, 128 * r, blocks, is_halved};
  size_t first = request->pass * blocks + request->first_turn;
  for (size_t turn = first; turn < first + request->turn_count; turn++) {
    if (turn < blocks)
      fill(table, turn);
    else
      for (size_t step = turn << is_halved; step < (turn + 1) << is_halved; step++) mix(table, step);
  }
  return STATUS_DONE;
}

const algorithm scrypt_algorithm = {.perform = take_turns};
