/* Many messages of AES-GCM under the key that aes_gcm.c set. They share the hash key's powers, and their odd blocks
 * are in flight together. */
#include "core/aes_gcm.h"
#include "core/gcm_packets.h"

/* Packets that pass through both kernels while they are in the first-level cache. */
enum { GROUP = 16, NONCE_BYTES = 12 };

static void set_span(aes_span *span, packet packet, uint32_t counter, uint8_t *bytes, size_t length) {
  copy_bytes(span->counter, packet.head + PACKET_NONCE_END - NONCE_BYTES, NONCE_BYTES);
  store32_be(span->counter + NONCE_BYTES, counter);
  span->bytes = bytes, span->length = length;
}

/* Leaves each tag's mask at the start of its head. */
static void xor_group(const job *job, const packet *packets, size_t count) {
  aes_span spans[2 * GROUP];
  for (size_t i = 0; i < count; i++) {
    zero_bytes(packets[i].head, TAG_BYTES);
    set_span(spans + 2 * i, packets[i], 1, packets[i].head, TAG_BYTES);
    set_span(spans + 2 * i + 1, packets[i], 2, packets[i].text, packets[i].length);
  }
  kernels_of(job)->aes_ctr_spans(job->state, spans, 2 * count);
}

static void convert_group(const job *job, const batch *batch, size_t first, size_t count, const ghash_sum *hash) {
  packet packets[GROUP];
  ghash_span spans[GROUP];
  uint8_t given_tags[GROUP][TAG_BYTES];
  for (size_t i = 0; i < count; i++) packets[i] = packet_at(batch, first + i);
  if (!is_decrypting(job)) xor_group(job, packets, count);
  for (size_t i = 0; i < count; i++) spans[i] = frame_for_ghash(packets[i], given_tags[i], kernels_of(job)->aes_lanes);
  kernels_of(job)->ghash_spans(hash, spans, count);
  if (is_decrypting(job)) xor_group(job, packets, count);
  for (size_t i = 0; i < count; i++) {
    gcm_mask_sum(place_for_tag(job, packets[i]), spans[i].sum, packets[i].head);
    settle_packet(job, batch, first + i, packets[i], given_tags[i], job->request->tag_length);
  }
}

static status convert(const job *job, uint8_t *out, const uint8_t *in) {
  if (kernels_of(job)->aes_ctr_spans == NULL) return convert_one_by_one(&aes_gcm_algorithm, NONCE_BYTES, job, out, in);
  batch batch;
  if (job->request->tag_length > TAG_BYTES || !find_packets(&batch, job, out, in)) return STATUS_REFUSED;
  ghash_sum hash = gcm_new_sum(((const aes_gcm_state *)job->state)->hash_key);
  for (size_t first = 0; first < batch.count; first += GROUP) {
    convert_group(job, &batch, first, smaller(GROUP, batch.count - first), &hash);
  }
  return STATUS_DONE;
}

const algorithm aes_gcm_packets_algorithm = {.each_entry = convert};
