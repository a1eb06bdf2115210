/* Up to eight sponges in step. src/hashes/sponge-batch.ts mirrors this file.
 *
 * The window is eight slots, each a state and then a piece of its message. The variant is the sponges'
 * shape, and the nonce is a `plan`. A piece shorter than the most whole blocks that fit ends its message. */
#include "core/sponge.h"

enum { SLOTS = WINDOW_BYTES / KECCAK_SLOT_BYTES, LANE_BYTES = 200, ROOM = KECCAK_SLOT_BYTES - LANE_BYTES };
enum { FIRST_PIECES, LATER_PIECES, MORE_OUTPUT };

typedef struct {
  uint16_t lengths[SLOTS]; /* of the pieces, longest first; or of the output that replaces them */
  uint16_t slots_in_use, phase;
} plan;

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
  _Alignas(64) uint64_t states[25 * SLOTS];
  for (size_t slot = 0; slot < width; slot++) {
    for (size_t i = 0; i < 25; i++) states[i * width + slot] = load64(slots + slot * KECCAK_SLOT_BYTES + 8 * i);
  }
  kernel(states, slots + LANE_BYTES + offset, blocks, rate);
  for (size_t slot = 0; slot < count; slot++) {
    for (size_t i = 0; i < 25; i++) store64(slots + slot * KECCAK_SLOT_BYTES + 8 * i, states[i * width + slot]);
  }
}

/* As messages end, the slots that still run are always the first ones. */
static void absorb_group(const job *job, uint8_t *slots, size_t count, const uint16_t *lengths) {
  size_t rate = rate_of(job->request->variant), blocks[SLOTS];
  for (size_t i = 0; i < count; i++)
    blocks[i] = pad(slots + i * KECCAK_SLOT_BYTES + LANE_BYTES, lengths[i], job->request->variant);
  for (size_t done = 0; count > 0; count--) {
    if (blocks[count - 1] <= done) continue;
    advance(job, slots, count, done * rate, blocks[count - 1] - done, rate);
    done = blocks[count - 1];
  }
}

static void squeeze_group(const job *job, uint8_t *slots, size_t count, size_t length) {
  size_t rate = rate_of(job->request->variant);
  for (size_t done = 0; done < length && done + rate <= ROOM; done += rate) {
    advance(job, slots, count, 0, 1, 0);
    for (uint8_t *slot = slots; slot < slots + count * KECCAK_SLOT_BYTES; slot += KECCAK_SLOT_BYTES) {
      copy_bytes(slot + LANE_BYTES + done, slot, rate);
    }
  }
}

static void run_batch(const job *job, uint8_t *slots, const uint8_t *in, size_t length) {
  if (length != WINDOW_BYTES) return;
  if (slots != in) copy_bytes(slots, in, length);
  plan plan;
  copy_bytes(&plan, job->request->nonce, sizeof plan);
  size_t in_use = smaller(plan.slots_in_use, SLOTS), width = kernels_of(job)->keccak_batch_width;
  for (size_t i = 0; i < in_use && plan.phase == FIRST_PIECES; i++)
    zero_bytes(slots + i * KECCAK_SLOT_BYTES, LANE_BYTES);

  for (size_t first = 0; first < in_use; first += width) {
    uint8_t *group = slots + first * KECCAK_SLOT_BYTES;
    size_t count = smaller(width, in_use - first);
    if (plan.phase == MORE_OUTPUT) {
      squeeze_group(job, group, count, plan.lengths[0]);
    } else {
      absorb_group(job, group, count, plan.lengths + first);
    }
  }
}

const algorithm sponge_batch_algorithm = {.encrypt = run_batch};
