/* Gathers single ChaCha20 blocks from a batch's packets, until there are enough for the kernel. */
#pragma once

#include "core/chacha.h"
#include "core/packets.h"

/* A packet's head holds words 4 to 15 of its ChaCha input, which end with its nonce, and then its block 0. The key is
 * there only for XChaCha20. */
enum { HEAD_KEY_AT = 0, HEAD_COUNTER_AT = 32, HEAD_BLOCK_AT = PACKET_NONCE_END };

_Static_assert(HEAD_BLOCK_AT == 48 && HEAD_BLOCK_AT + BLOCK_BYTES <= PACKET_HEAD_BYTES, "the head is too small");

typedef struct {
  chacha_multi_buffer_blocks blocks;
  size_t count;
  const job *job;
} chacha_queue;

INLINE bool is_extended(const job *job) { return job->request->nonce_length == 24; }

/* The job's state must begin with a chacha_state that has its key. */
INLINE void queue_start(chacha_queue *queue, const job *job) {
  const uint32_t *constants_and_key = ((chacha_state *)job->state)->constants_and_key;
  for (size_t word = 0; word < 16; word++) {
    uint32_t value = word < 12 ? constants_and_key[word] : 0;
    for (size_t i = 0; i < CHACHA_MAX_WIDTH; i++) queue->blocks.words[word][i] = value;
  }
  queue->count = 0, queue->job = job;
}

/* The output of the places that are not in use goes to a spare block of the state. */
static void queue_flush(chacha_queue *queue) {
  const kernels *kernels = kernels_of(queue->job);
  if (queue->count == 0) return;
  for (; queue->count < kernels->chacha_width; queue->count++) {
    queue->blocks.data[queue->count] = ((chacha_state *)queue->job->state)->stream.last_block;
  }
  kernels->chacha_multi_buffer(&queue->blocks);
  queue->count = 0;
}

/* Has a block of keystream XORed into `data`, by the next flush at the latest. It is done with `head` at once. */
static inline void queue_block(chacha_queue *queue, const uint8_t *head, uint32_t counter, uint8_t *data) {
  size_t place = queue->count++;
  if (is_extended(queue->job)) {
    for (int i = 4; i < 12; i++) queue->blocks.words[i][place] = load32(head + HEAD_KEY_AT + 4 * (i - 4));
  }
  queue->blocks.words[12][place] = counter;
  UNROLL for (int i = 13; i < 16; i++)
    queue->blocks.words[i][place] = load32(head + HEAD_COUNTER_AT + 4 * (i - 12));
  queue->blocks.data[place] = data;
  if (queue->count == kernels_of(queue->job)->chacha_width) queue_flush(queue);
}
