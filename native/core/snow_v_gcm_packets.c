/* Many messages of SNOW-V-GCM under the key that snow_v.c set, with a generator in each lane. Neighbours go together,
 * and for as long as the longest: a step of all lanes costs little more than a step of one generator. */
#include "core/gcm_packets.h"
#include "core/snow_v.h"

/* A head begins with the generator's first two outputs. */
enum { HASH_KEY_AT = 0, TAG_MASK_AT = 16, NONCE_BYTES = 16 };

static void authenticate(const job *job, const batch *batch, size_t index) {
  packet packet = packet_at(batch, index);
  uint8_t given_tag[TAG_BYTES];
  ghash_sum hash = gcm_new_sum(packet.head + HASH_KEY_AT);
  ghash_span span = frame_for_ghash(packet, given_tag, kernels_of(job)->aes_lanes);
  kernels_of(job)->ghash(&hash, span.bytes, span.blocks);
  gcm_mask_sum(place_for_tag(job, packet), hash.sum, packet.head + TAG_MASK_AT);
  settle_packet(job, batch, index, packet, given_tag, TAG_BYTES);
}

/* The lanes past `count` repeat the first packet's nonce, and take no steps. */
static void convert_group(const job *job, const batch *batch, size_t first, size_t count) {
  const kernels *kernels = kernels_of(job);
  const uint8_t *nonces[SNOW_V_MAX_LANES];
  snow_v_span heads[SNOW_V_MAX_LANES], texts[SNOW_V_MAX_LANES];
  for (size_t i = 0; i < kernels->aes_lanes; i++) {
    packet packet = packet_at(batch, first + (i < count ? i : 0));
    zero_bytes(packet.head, 32);
    nonces[i] = packet.head + PACKET_NONCE_END - NONCE_BYTES;
    heads[i] = (snow_v_span){packet.head, i < count ? 2 : 0};
    texts[i] = (snow_v_span){packet.text, i < count ? (packet.length + 15) / 16 : 0};
  }
  snow_v_lanes_state lanes;
  kernels->snow_v_start_lanes(&lanes, job->state, (const uint8_t *)SNOW_V_GCM_CELLS, nonces);
  kernels->snow_v_lanes(&lanes, heads);
  if (!is_decrypting(job)) kernels->snow_v_lanes(&lanes, texts);
  for (size_t i = 0; i < count; i++) authenticate(job, batch, first + i);
  if (is_decrypting(job)) kernels->snow_v_lanes(&lanes, texts);
}

static status convert(const job *job, uint8_t *out, const uint8_t *in) {
  if (kernels_of(job)->snow_v_lanes == NULL)
    return convert_one_by_one(&snow_v_gcm_algorithm, NONCE_BYTES, job, out, in);
  batch batch;
  if (!find_packets(&batch, job, out, in)) return STATUS_REFUSED;
  for (size_t first = 0, lanes = kernels_of(job)->aes_lanes; first < batch.count; first += lanes) {
    convert_group(job, &batch, first, smaller(lanes, batch.count - first));
  }
  return STATUS_DONE;
}

const algorithm snow_v_gcm_packets_algorithm = {.each_entry = convert};
