/* Constant-time comparison. Each piece holds two strings of equal length, one after the other, and
 * the tag is all zeros exactly when every pair was equal. */
#include "core/algorithm.h"

static void start(const job *job) { *(uint64_t *)job->state = 0; }

static void absorb(const job *job, const uint8_t *in, size_t length) {
  size_t half = length / 2, i = 0;
  uint64_t difference = 0;
  for (; i + 8 <= half; i += 8) difference |= load64(in + i) ^ load64(in + half + i);
  for (; i < half; i++) difference |= in[i] ^ in[half + i];
  *(uint64_t *)job->state |= difference;
}

static void tag(const job *job, uint8_t out[TAG_BYTES]) {
  store64(out, *(const uint64_t *)job->state);
  store64(out + 8, 0);
}

const algorithm compare_algorithm = {.start = start, .absorb = absorb, .tag = tag};
