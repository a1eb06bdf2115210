/* The two loops of scrypt's ROMix (RFC 7914, 5), some turns at a time, so that the caller can stop between them.
 * Both work in place on the table V with one more block after it, which is X. r is from 1 to 8. */
#include "kernels/scrypt.h"
#include "core/algorithm.h"

enum { MAX_R = 8 };

/* The number of blocks in V, or 0 if the request does not describe a table. */
static size_t table_blocks(const job *job, const uint8_t *out, const uint8_t *in) {
  const request *request = job->request;
  if (out != in || request->in_length != request->out_length || request->scrypt_r - 1 >= MAX_R) return 0;
  size_t blocks = request->in_length / (128 * request->scrypt_r) - 1;
  bool fits = request->first_turn <= blocks && request->turn_count <= blocks - request->first_turn;
  return fits && (blocks & (blocks - 1)) == 0 ? blocks : 0;
}

/* Each turn makes the next block from the one before. The caller writes the first, and the last turn makes X. */
static status fill(const job *job, uint8_t *table, const uint8_t *in) {
  if (table_blocks(job, table, in) == 0) return STATUS_REFUSED;
  size_t r = job->request->scrypt_r, size = 128 * r;
  uint8_t *block = table + size * job->request->first_turn;
  for (uint32_t turn = 0; turn < job->request->turn_count; turn++, block += size) {
    block_mix_portable(block + size, block, r);
  }
  return STATUS_DONE;
}

/* Its addresses depend on secrets by design. */
static status mix(const job *job, uint8_t *table, const uint8_t *in) {
  size_t blocks = table_blocks(job, table, in), r = job->request->scrypt_r, size = 128 * r;
  if (blocks == 0) return STATUS_REFUSED;
  uint8_t *x = table + size * blocks;
  _Alignas(64) uint8_t sum[128 * MAX_R];
  for (uint32_t turn = 0; turn < job->request->turn_count; turn++) {
    const uint8_t *chosen = table + size * (load32(x + size - 64) & (blocks - 1));
    for (size_t at = 0; at < size; at += 64) __builtin_prefetch(chosen + at);
    xor_bytes(sum, x, chosen, size);
    block_mix_portable(x, sum, r);
  }
  return STATUS_DONE;
}

const algorithm scrypt_fill_algorithm = {.perform = fill};
const algorithm scrypt_mix_algorithm = {.perform = mix};
