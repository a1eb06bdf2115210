#include "core/mac5g.h"

enum { H_AT = 0, Q_AT = 16, P_AT = 32 };

void mac5g_start(mac5g *mac, const job *job) {
  mac->hash = (ghash_sum){.order = LITTLE_ENDIAN_BLOCKS};
  copy_bytes(mac->hash.key, mac->keys + H_AT, 16);
  mac->aad_bits_left = job->request->aad_length;
  mac->text_bits_left = job->request->message_length;
}

void mac5g_absorb(mac5g *mac, const job *job, uint64_t *bits_left, const uint8_t *in, size_t length) {
  uint64_t bits = 8 * (uint64_t)length < *bits_left ? 8 * (uint64_t)length : *bits_left;
  size_t blocks = (size_t)(bits / 128), rest = bits % 128;
  *bits_left -= bits;
  if (blocks > 0) kernels_of(job)->ghash(&mac->hash, in, blocks);
  if (rest == 0) return;
  uint8_t last[16] = {0};
  xor_bytes(last, last, in + 16 * blocks, (rest + 7) / 8);
  if (rest % 8 > 0) last[rest / 8] &= (uint8_t)(0xff00 >> rest % 8);
  kernels_of(job)->ghash(&mac->hash, last, 1);
}

void mac5g_finish(mac5g *mac, const job *job, uint8_t tag[TAG_BYTES]) {
  uint8_t lengths[16];
  store64(lengths, job->request->message_length);
  store64(lengths + 8, job->request->aad_length);
  copy_bytes(mac->hash.key, mac->keys + Q_AT, 16);
  kernels_of(job)->ghash(&mac->hash, lengths, 1);
  xor_bytes(tag, (const uint8_t *)mac->hash.sum, mac->keys + P_AT, TAG_BYTES);
}
