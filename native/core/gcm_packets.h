/* What the batches of AES-GCM and SNOW-V-GCM share. Both leave the head's last 48 bytes zero. */
#pragma once

#include "core/gcm.h"
#include "core/packets.h"

_Static_assert(PACKET_NONCE_END <= 64 && PACKET_HEAD_BYTES >= 64 + 48, "the head is too small");

/* What GHASH reads of a packet, as a multiple of `lanes` blocks, 4 at most: zeros in front change nothing. */
INLINE ghash_span frame_for_ghash(packet packet, uint8_t given_tag[TAG_BYTES], size_t lanes) {
  const uint8_t *end = frame_for_mac(packet, given_tag, __builtin_bswap64(8 * (uint64_t)packet.aad_length),
                                     __builtin_bswap64(8 * (uint64_t)packet.length));
  size_t length = round_up((size_t)(end - packet.aad), 16 * lanes);
  return (ghash_span){.bytes = end - length, .blocks = length / 16};
}
