/* A batch of sponges, one in each slot of the kernel. When one ends, the next takes its slot. The variant is their
 * shape.
 *
 * A record is a state, and at `at` a piece of the message, of `length` bytes, with room for one more block. That is
 * whole blocks unless the entry has SPONGE_ENDS_MESSAGE. The next `second_length` bytes of output then replace it. */
#include "core/batch.h"
#include "core/sponge.h"

typedef struct {
  uint8_t *state; /* in its record; null while the slot is free */
  const uint8_t *input;
  size_t blocks; /* permutations until there is something else to do */
  uint8_t *output;
  size_t output_left;
} slot;

typedef struct {
  _Alignas(64) uint64_t words[25 * KECCAK_MAX_WIDTH];
  slot slots[KECCAK_MAX_WIDTH];
  size_t width, rate;
} sponges;

static const uint8_t NO_INPUT[KECCAK_MAX_RATE];

static record_size size_of(const job *job, entry entry) {
  uint64_t input = (uint64_t)entry.length + rate_of(job->request->variant);
  return (record_size){KECCAK_STATE_BYTES, input > entry.second_length ? input : entry.second_length};
}

static void load_state(sponges *all, size_t index, const uint8_t *state) {
  for (size_t i = 0; i < 25; i++) all->words[i * all->width + index] = load64(state + 8 * i);
}

static void store_state(const sponges *all, size_t index, uint8_t *state) {
  for (size_t i = 0; i < 25; i++) store64(state + 8 * i, all->words[i * all->width + index]);
}

static void fill_slot(sponges *all, size_t index, uint32_t shape, uint8_t *piece, entry entry) {
  slot *slot = all->slots + index;
  slot->state = piece - KECCAK_STATE_BYTES, slot->input = slot->output = piece;
  slot->blocks = entry.length / all->rate, slot->output_left = entry.second_length;
  if (!(entry.flags & SPONGE_CONTINUES)) zero_bytes(slot->state, KECCAK_STATE_BYTES);
  load_state(all, index, slot->state);
  if (entry.flags & SPONGE_ENDS_MESSAGE) {
    size_t padded = ++slot->blocks * all->rate;
    zero_bytes(piece + entry.length, padded - entry.length);
    piece[entry.length] = (uint8_t)(shape >> 8);
    piece[padded - 1] |= 0x80;
  }
  if (slot->blocks == 0) slot->blocks = 1, slot->input = NO_INPUT;
}

/* Takes a block of output, and frees the slot unless more is wanted. */
static void read_slot(sponges *all, size_t index) {
  slot *slot = all->slots + index;
  size_t length = smaller(slot->output_left, all->rate);
  store_state(all, index, slot->state);
  copy_bytes(slot->output, slot->state, length);
  slot->output += length, slot->output_left -= length;
  slot->blocks = 1, slot->input = NO_INPUT;
  if (slot->output_left == 0) slot->state = NULL;
}

/* A single state is quicker in the kernel that takes one. */
static void permute_alone(const job *job, sponges *all, size_t index) {
  uint64_t words[25];
  store_state(all, index, (uint8_t *)words);
  kernels_of(job)->keccak(words, all->slots[index].input, all->slots[index].blocks, all->rate);
  load_state(all, index, (const uint8_t *)words);
}

/* Runs until a slot has something else to do. False if all are free. */
static bool advance(const job *job, sponges *all) {
  size_t busy = 0, soonest = 0;
  for (size_t i = 0; i < all->width; i++) {
    if (all->slots[i].state == NULL) continue;
    if (busy++ == 0 || all->slots[i].blocks < all->slots[soonest].blocks) soonest = i;
  }
  if (busy == 0) return false;

  size_t blocks = all->slots[soonest].blocks;
  if (busy == 1) {
    permute_alone(job, all, soonest);
  } else {
    const uint8_t *inputs[KECCAK_MAX_WIDTH];
    for (size_t i = 0; i < all->width; i++) inputs[i] = all->slots[all->slots[i].state ? i : soonest].input;
    kernels_of(job)->keccak_batch(all->words, inputs, blocks, all->rate);
  }
  for (size_t i = 0; i < all->width; i++) {
    slot *slot = all->slots + i;
    if (slot->state == NULL) continue;
    slot->input += blocks * all->rate, slot->blocks -= blocks;
    if (slot->blocks == 0) read_slot(all, i);
  }
  return true;
}

static status hash_each(const job *job, uint8_t *out, const uint8_t *in) {
  batch batch;
  if (!find_batch(&batch, size_of, job, out, in)) return STATUS_REFUSED;
  sponges all = {.width = kernels_of(job)->keccak_batch_width, .rate = rate_of(job->request->variant)};
  size_t next = 0;
  do {
    for (size_t i = 0; i < all.width && next < batch.count; i++) {
      if (all.slots[i].state != NULL) continue;
      entry entry = entry_at(&batch, next++);
      fill_slot(&all, i, job->request->variant, batch.records + entry.at, entry);
    }
  } while (advance(job, &all));
  return STATUS_DONE;
}

const algorithm sponge_batch_algorithm = {.each_entry = hash_each};
