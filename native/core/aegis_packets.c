/* Many messages of AEGIS under the key that aegis.c set. One state fills the registers, so they go one by one. */
#include "core/aegis.h"
#include "core/packets.h"

static status with_short_tags(const job *job, uint8_t *out, const uint8_t *in) {
  batch batch;
  if (!find_batch(&batch, packet_size, job, out, in)) return STATUS_REFUSED;
  convert_one_by_one(&aegis_algorithm, aegis_key_bytes(job), job, &batch);
  return STATUS_DONE;
}

INLINE record_size long_tag_packet_size(const job *job, entry entry) {
  record_size size = packet_size(job, entry);
  return (record_size){size.before, size.after + MAX_TAG_BYTES - TAG_BYTES};
}

static status with_long_tags(const job *job, uint8_t *out, const uint8_t *in) {
  batch batch;
  if (!find_batch(&batch, long_tag_packet_size, job, out, in)) return STATUS_REFUSED;
  convert_one_by_one(&aegis_long_tag_algorithm, aegis_key_bytes(job), job, &batch);
  return STATUS_DONE;
}

const algorithm aegis_packets_algorithm = {.each_entry = with_short_tags};
const algorithm aegis_long_tag_packets_algorithm = {.each_entry = with_long_tags};
