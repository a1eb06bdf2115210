/* Many messages of ChaCha20-Poly1305 under the key that chacha_poly1305.c set. A packet's whole batches of blocks go
 * to the usual kernels. Its odd blocks, and the one that makes its Poly1305 key, share a batch with other packets'. */
#include "core/chacha_queue.h"
#include "core/one_pass.h"
#include "core/poly1305.h"

/* The MAC of one packet, under way. */
typedef struct {
  poly1305_state state;
  poly1305_work work;
  size_t index;
  packet packet;
  uint8_t given_tag[TAG_BYTES];
} packet_mac;

/* Whether its MAC shares a vector with other packets'. */
static inline bool is_short(const job *job, const packet *packet) {
  return kernels_of(job)->poly1305_multi_buffer != NULL && chacha_bulk(job, packet->aad_length + packet->length) == 0;
}

/* The blocks that are not odd. Over half a batch counts as one, where that leaves room for a MAC between its rounds. */
static inline size_t bulk_blocks(const job *job, const packet *packet) {
  size_t all = (packet->length + BLOCK_BYTES - 1) / BLOCK_BYTES, whole = chacha_bulk(job, packet->length) / BLOCK_BYTES;
  if (kernels_of(job)->chacha_poly1305 == NULL || is_short(job, packet)) return whole;
  return 2 * (all - whole) > kernels_of(job)->chacha_width ? all : whole;
}

static inline void queue_odd_blocks(chacha_queue *queue, const packet *packet) {
  for (size_t at = BLOCK_BYTES * bulk_blocks(queue->job, packet); at < packet->length; at += BLOCK_BYTES) {
    queue_block(queue, packet->head, (uint32_t)(1 + at / BLOCK_BYTES), packet->text + at);
  }
}

/* XChaCha20's subkey is the first and last rows of a block, less their inputs. The nonce's first 16 bytes are that
 * block's last row, and its other 8 wait in the key's place. */
static void derive_subkeys(chacha_queue *queue, const batch *batch) {
  const uint32_t *constants_and_key = ((chacha_state *)queue->job->state)->constants_and_key;
  for (size_t i = 0; i < batch->count; i++) {
    uint8_t *head = packet_at(batch, i).head, *block = head + HEAD_BLOCK_AT, nonce[24];
    copy_bytes(nonce, block - 24, 24);
    copy_bytes(head + HEAD_KEY_AT, constants_and_key + 4, 32);
    copy_bytes(head + HEAD_COUNTER_AT, nonce, 16);
    queue_block(queue, head, load32(nonce), block);
    copy_bytes(head + HEAD_KEY_AT, nonce + 16, 8);
  }
  queue_flush(queue);
  for (size_t i = 0; i < batch->count; i++) {
    uint8_t *head = packet_at(batch, i).head, *block = head + HEAD_BLOCK_AT;
    uint8_t *key = head + HEAD_KEY_AT, *last_row = head + HEAD_COUNTER_AT;
    uint64_t nonce_end = load64(key);
    for (int word = 0; word < 4; word++) {
      store32(key + 4 * word, load32(block + 4 * word) - constants_and_key[word]);
      store32(key + 16 + 4 * word, load32(block + 48 + 4 * word) - load32(last_row + 4 * word));
    }
    store64(last_row, 0);
    store64(last_row + 8, nonce_end);
    zero_bytes(block, 32);
  }
}

static inline void start_mac(packet_mac *mac, size_t index, const packet *packet) {
  poly1305_init(&mac->state, packet->head + HEAD_BLOCK_AT);
  mac->work = (poly1305_work){&mac->state.sum, packet->aad,
                              frame_for_mac(*packet, mac->given_tag, packet->aad_length, packet->length)};
  mac->index = index, mac->packet = *packet;
}

/* Once the MAC has read a packet that is being opened, its odd blocks can be decrypted. */
static inline void finish_mac(chacha_queue *queue, const batch *batch, packet_mac *mac) {
  finish_work(queue->job, &mac->work);
  poly1305_finish(&mac->state, place_for_tag(queue->job, mac->packet));
  settle_packet(queue->job, batch, mac->index, mac->packet, mac->given_tag, TAG_BYTES);
  if (is_decrypting(queue->job)) queue_odd_blocks(queue, &mac->packet);
}

/* Converts the packet's bulk, with `work` between the rounds. When the packet is being opened, that is its
 * own MAC, which must stay ahead of the decryption. */
static void convert_bulk(const job *job, const packet *packet, poly1305_work *work) {
  const kernels *kernels = kernels_of(job);
  uint32_t *input = ((chacha_state *)job->state)->input;
  size_t blocks = bulk_blocks(job, packet);
  if (blocks == 0) return;
  copy_bytes(input, ((chacha_state *)job->state)->constants_and_key, 48);
  if (is_extended(job)) copy_bytes(input + 4, packet->head + HEAD_KEY_AT, 32);
  input[12] = 1;
  copy_bytes(input + 13, packet->head + HEAD_COUNTER_AT + 4, 12);
  if (kernels->chacha_poly1305 == NULL) {
    finish_work(job, work);
    kernels->chacha(input, 20, packet->text, packet->text, blocks);
    return;
  }
  if (is_decrypting(job)) {
    finish_work(job, &(poly1305_work){work->sum, packet->aad, packet->text});
    work->next = packet->text;
  }
  kernels->chacha_poly1305(input, packet->text, packet->text, blocks, work);
}

/* Returns whether there are others. */
static bool authenticate_short_ones(chacha_queue *queue, const batch *batch) {
  const kernels *kernels = kernels_of(queue->job);
  packet_mac macs[POLY1305_MAX_WIDTH];
  poly1305_work *work[POLY1305_MAX_WIDTH];
  size_t done = 0;
  for (size_t next = 0; next < batch->count;) {
    size_t count = 0;
    for (; count < kernels->poly1305_width && next < batch->count; next++) {
      packet packet = packet_at(batch, next);
      if (is_short(queue->job, &packet)) start_mac(macs + count++, next, &packet);
    }
    for (size_t i = 0; i < kernels->poly1305_width; i++) work[i] = &macs[i < count ? i : 0].work;
    if (count > 1) kernels->poly1305_multi_buffer(work);
    for (size_t i = 0; i < count; i++) finish_mac(queue, batch, macs + i);
    done += count;
  }
  return done < batch->count;
}

/* In sealing, a packet's MAC runs between the rounds of the next packet. */
static void convert_the_others(chacha_queue *queue, const batch *batch) {
  const job *job = queue->job;
  packet_mac mac = {.work = {&mac.state.sum, batch->records, batch->records}};
  bool is_started = false;
  for (size_t i = 0; i < batch->count; i++) {
    packet packet = packet_at(batch, i);
    if (is_short(job, &packet)) continue;
    if (is_decrypting(job)) start_mac(&mac, i, &packet), is_started = true;
    convert_bulk(job, &packet, &mac.work);
    if (is_started) finish_mac(queue, batch, &mac);
    is_started = !is_decrypting(job);
    if (is_started) start_mac(&mac, i, &packet);
  }
  if (is_started) finish_mac(queue, batch, &mac);
}

static status convert(const job *job, uint8_t *out, const uint8_t *in) {
  batch batch;
  if (!find_packets(&batch, job, out, in)) return STATUS_REFUSED;
  chacha_queue queue;
  queue_start(&queue, job);
  if (is_extended(job)) derive_subkeys(&queue, &batch);
  for (size_t i = 0; i < batch.count; i++) {
    packet packet = packet_at(&batch, i);
    queue_block(&queue, packet.head, 0, packet.head + HEAD_BLOCK_AT);
    if (!is_decrypting(job)) queue_odd_blocks(&queue, &packet);
  }
  queue_flush(&queue);
  if (kernels_of(job)->poly1305_multi_buffer == NULL || authenticate_short_ones(&queue, &batch))
    convert_the_others(&queue, &batch);
  queue_flush(&queue);
  return STATUS_DONE;
}

const algorithm chacha_poly1305_packets_algorithm = {.each_entry = convert};
