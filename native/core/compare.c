/* Constant-time comparison. Each piece holds two strings of equal length, one after the other. The state, which
 * starts as zeros, gathers their differences, and only the last piece gives a verdict. */
#include "core/algorithm.h"
#include "core/secret.h"

static status compare(const job *job, uint8_t *out, const uint8_t *in) {
  (void)out;
  size_t half = job->request->in_length / 2, i = 0;
  if (!has_lengths(job, 2 * half, 0)) return STATUS_REFUSED;
  uint64_t *so_far = job->state, difference = *so_far;
  for (; i + 8 <= half; i += 8) difference |= load64(in + i) ^ load64(in + half + i);
  for (; i < half; i++) difference |= in[i] ^ in[half + i];
  *so_far = difference;
  return job->request->is_last ? status_of(is_zero64(difference)) : STATUS_DONE;
}

const algorithm compare_algorithm = {.perform = compare};
