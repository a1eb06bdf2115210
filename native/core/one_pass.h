/* ChaCha20 and Poly1305 of the ciphertext in one pass, where the backend has a kernel for that. */
#pragma once

#include "core/keystream.h"

/* Takes the whole batches at the start of the data, from the block that `input` counts. Returns their length. */
INLINE size_t convert_in_one_pass(const job *job, const uint32_t input[16], poly1305_sum *sum, uint8_t *out,
                                  const uint8_t *in, size_t length) {
  const kernels *kernels = kernels_of(job);
  size_t batch_bytes = BLOCK_BYTES * kernels->chacha_width, bulk = length & (0 - batch_bytes);
  if (kernels->chacha_poly1305 == NULL || bulk == 0) return 0;
  kernels->chacha_poly1305(input, sum, out, in, bulk / BLOCK_BYTES, is_decrypting(job));
  if (!is_decrypting(job)) kernels->poly1305(sum, out + bulk - batch_bytes, batch_bytes / 16);
  return bulk;
}
