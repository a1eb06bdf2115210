/* Up to eight sponges in step, in place. Each has a slot: its state, and then a piece of its message or of its
 * output. The variant is the sponges' shape. A piece shorter than the most whole blocks that fit ends its message. */
#include "core/sponge.h"

enum { BATCH_BYTES = BATCH_SLOTS * BATCH_SLOT_BYTES, ROOM = BATCH_SLOT_BYTES - KECCAK_STATE_BYTES };

/* Returns the number of blocks. */
static size_t pad(uint8_t *piece, size_t length, uint32_t shape) {
  size_t rate = rate_of(shape);
  if (length / rate >= ROOM / rate) return ROOM / rate;
  size_t padded = (length / rate + 1) * rate;
  zero_bytes(piece + length, padded - length);
  piece[length] = (uint8_t)(shape >> 8);
  piece[padded - 1] |= 0x80;
  return padded / rate;
}

/* Runs the first `count` slots from `offset` in their pieces. The kernel's other states are thrown away. */
static void advance(const job *job, uint8_t *slots, size_t count, size_t offset, size_t blocks, size_t rate) {
  size_t width = count == 1 ? 1 : kernels_of(job)->keccak_batch_width;
  keccak_kernel *kernel = count == 1 ? kernels_of(job)->keccak : kernels_of(job)->keccak_batch;
  _Alignas(64) uint64_t states[25 * BATCH_SLOTS];
  for (size_t slot = 0; slot < width; slot++) {
    for (size_t i = 0; i < 25; i++) states[i * width + slot] = load64(slots + slot * BATCH_SLOT_BYTES + 8 * i);
  }
  kernel(states, slots + KECCAK_STATE_BYTES + offset, blocks, rate);
  for (size_t slot = 0; slot < count; slot++) {
    for (size_t i = 0; i < 25; i++) store64(slots + slot * BATCH_SLOT_BYTES + 8 * i, states[i * width + slot]);
  }
}

/* As messages end, the slots that still run are always the first ones. */
static void absorb_group(const job *job, uint8_t *slots, size_t first, size_t count) {
  const uint32_t *lengths = job->request->piece_lengths + first;
  size_t rate = rate_of(job->request->variant), blocks[BATCH_SLOTS];
  for (size_t i = 0; i < count; i++) {
    uint8_t *slot = slots + i * BATCH_SLOT_BYTES;
    if (!job->request->continues) zero_bytes(slot, KECCAK_STATE_BYTES);
    blocks[i] = pad(slot + KECCAK_STATE_BYTES, lengths[i], job->request->variant);
  }
  for (size_t done = 0; count > 0; count--) {
    if (blocks[count - 1] <= done) continue;
    advance(job, slots, count, done * rate, blocks[count - 1] - done, rate);
    done = blocks[count - 1];
  }
}

static void squeeze_group(const job *job, uint8_t *slots, size_t first, size_t count) {
  (void)first;
  size_t rate = rate_of(job->request->variant), length = job->request->squeeze_length;
  for (size_t done = 0; done < length && done + rate <= ROOM; done += rate) {
    advance(job, slots, count, 0, 1, 0);
    for (uint8_t *slot = slots; slot < slots + count * BATCH_SLOT_BYTES; slot += BATCH_SLOT_BYTES) {
      copy_bytes(slot + KECCAK_STATE_BYTES + done, slot, rate);
    }
  }
}

/* A group is as many slots as the kernel takes at once. */
INLINE status each_group(void (*work)(const job *, uint8_t *slots, size_t first, size_t count), const job *job,
                         uint8_t *slots, const uint8_t *in) {
  size_t in_use = job->request->slots_in_use, width = kernels_of(job)->keccak_batch_width;
  if (slots != in || !has_lengths(job, BATCH_BYTES, BATCH_BYTES) || in_use - 1 >= BATCH_SLOTS) return STATUS_REFUSED;
  for (size_t first = 0; first < in_use; first += width) {
    work(job, slots + first * BATCH_SLOT_BYTES, first, smaller(width, in_use - first));
  }
  return STATUS_DONE;
}

static status absorb(const job *job, uint8_t *out, const uint8_t *in) { return each_group(absorb_group, job, out, in); }

static status squeeze(const job *job, uint8_t *out, const uint8_t *in) {
  return each_group(squeeze_group, job, out, in);
}

const algorithm batch_absorb_algorithm = {.perform = absorb};
const algorithm batch_squeeze_algorithm = {.perform = squeeze};
