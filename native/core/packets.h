/* A batch of an AEAD's messages. A record holds:
 *   a head of PACKET_HEAD_BYTES for the cipher's own use, in which the nonce ends at PACKET_NONCE_END;
 *   the aad, of `second_length` bytes, in whole blocks of 16;
 *   at `at`, the text, of `length` bytes, and its tag. There is room for whole blocks of 64, and then
 *   for the tag in whole blocks of 16.
 * So a kernel may run past the text's end, and what the MAC reads is all in one piece. */
#pragma once

#include "core/batch.h"
#include "core/secret.h"

typedef struct {
  uint8_t *head, *aad, *text;
  size_t length, aad_length;
} packet;

INLINE size_t round_up(size_t length, size_t multiple) { return (length + multiple - 1) & (0 - multiple); }

INLINE record_size packet_size(const job *job, entry entry) {
  return (record_size){PACKET_HEAD_BYTES + ((entry.second_length + UINT64_C(15)) & ~UINT64_C(15)),
                       ((entry.length + UINT64_C(63)) & ~UINT64_C(63)) + round_up(job->request->tag_length, 16)};
}

INLINE packet packet_at(const batch *batch, size_t index) {
  entry entry = entry_at(batch, index);
  uint8_t *text = batch->records + entry.at, *aad = text - round_up(entry.second_length, 16);
  return (packet){aad - PACKET_HEAD_BYTES, aad, text, entry.length, entry.second_length};
}

/* As find_batch. It pads each aad, and clears each head after its nonce. */
INLINE bool find_packets(batch *batch, const job *job, uint8_t *out, const uint8_t *in) {
  if (!find_batch(batch, packet_size, job, out, in)) return false;
  for (size_t i = 0; i < batch->count; i++) {
    packet packet = packet_at(batch, i);
    zero_bytes(packet.head + PACKET_NONCE_END, PACKET_HEAD_BYTES - PACKET_NONCE_END);
    for (uint8_t *pad = packet.aad + packet.aad_length; pad < packet.text; pad++) *pad = 0;
  }
  return true;
}

/* Takes the tag out, pads the ciphertext, and puts the block of lengths after it. Returns the end of that block. */
INLINE uint8_t *frame_for_mac(packet packet, uint8_t given_tag[TAG_BYTES], uint64_t aad_word, uint64_t text_word) {
  uint8_t *lengths = packet.text + round_up(packet.length, 16);
  copy_bytes(given_tag, packet.text + packet.length, TAG_BYTES);
  zero_bytes(packet.text + packet.length, 16);
  store64(lengths, aad_word);
  store64(lengths + 8, text_word);
  return lengths + 16;
}

/* Where the packet's own tag goes. In opening, that is a part of the head that every cipher is done with by then. */
INLINE uint8_t *place_for_tag(const job *job, packet packet) {
  return is_decrypting(job) ? packet.head + PACKET_NONCE_END : packet.text + packet.length;
}

/* Sets the entry's flags to 1 if the packet is good, else to 0. A forgery is decrypted all the same, so that nothing
 * here branches on a tag; JavaScript leaves it in the window. */
INLINE void settle_packet(const job *job, const batch *batch, size_t index, packet packet, const uint8_t *given_tag,
                          uint32_t tag_length) {
  store32(batch->table + index * sizeof(entry) + offsetof(entry, flags),
          is_decrypting(job) ? equal_tags(place_for_tag(job, packet), given_tag, tag_length) : 1);
}

/* Puts the packet's nonce and lengths into the request, as JavaScript does for a single message. */
INLINE void describe_packet(const job *job, packet packet, size_t nonce_length) {
  request *request = job->request;
  copy_bytes(request->nonce, packet.head + PACKET_NONCE_END - nonce_length, nonce_length);
  request->nonce_length = (uint32_t)nonce_length;
  request->message_length = packet.length, request->aad_length = packet.aad_length;
}

/* The whole of `each_entry`, for a one-pass AEAD that has no kernel for several packets. */
INLINE status convert_one_by_one(const algorithm *aead, size_t nonce_length, const job *job, uint8_t *out,
                                 const uint8_t *in) {
  batch batch;
  if (!find_batch(&batch, packet_size, job, out, in)) return STATUS_REFUSED;
  for (size_t i = 0; i < batch.count; i++) {
    packet packet = packet_at(&batch, i);
    describe_packet(job, packet, nonce_length);
    aead->start(job);
    aead->absorb(job, packet.aad, packet.aad_length);
    (is_decrypting(job) ? aead->decrypt : aead->encrypt)(job, packet.text, packet.text, packet.length);
    aead->tag(job, place_for_tag(job, packet));
    settle_packet(job, &batch, i, packet, packet.text + packet.length, job->request->tag_length);
  }
  return STATUS_DONE;
}
