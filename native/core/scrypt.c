/* The two loops of scrypt's ROMix (RFC 7914, 5), in slices, so that JavaScript can pause between them.
 * The state is the block X, and the variant is r, from 1 to 8. */
#include "core/algorithm.h"

enum { MAX_R = 8, MAX_BLOCK_BYTES = 128 * MAX_R };
FITS_STATE(uint8_t[MAX_BLOCK_BYTES]);

static size_t r_of(const job *job) { return (job->request->variant - 1) % MAX_R + 1; }

static void set_block(const job *job, const uint8_t *in, size_t length) {
  copy_bytes(job->state, in, smaller(length, MAX_BLOCK_BYTES));
}

/* Writes the next blocks of the table V. The first of them is X. */
static void fill(const job *job, uint8_t *table, size_t length) {
  size_t r = r_of(job), size = 128 * r;
  if (length < size) return;
  copy_bytes(table, job->state, size);
  for (; length >= 2 * size; length -= size, table += size) block_mix_portable(table + size, table, r);
  block_mix_portable(job->state, table, r);
}

/* Takes `message_length` turns of the second loop, on the whole table. Its addresses depend on secrets by design. */
static void mix(const job *job, const uint8_t *table, size_t length) {
  size_t r = r_of(job), size = 128 * r, blocks = length / size;
  uint8_t *x = job->state;
  _Alignas(64) uint8_t sum[MAX_BLOCK_BYTES];
  for (uint32_t turn = 0; blocks > 0 && turn < job->request->message_length; turn++) {
    const uint8_t *chosen = table + size * (load32(x + size - 64) & (blocks - 1));
    for (size_t at = 0; at < size; at += 64) __builtin_prefetch(chosen + at);
    xor_bytes(sum, x, chosen, size);
    block_mix_portable(x, sum, r);
  }
}

const algorithm scrypt_fill_algorithm = {.kept_bytes = MAX_BLOCK_BYTES, .absorb = set_block, .squeeze = fill};
const algorithm scrypt_mix_algorithm = {.kept_bytes = MAX_BLOCK_BYTES, .absorb = mix};
