/* ChaCha20 and Poly1305 of the ciphertext in one pass, where the backend has a kernel for that. */
#pragma once

#include "core/keystream.h"

/* The length of the whole batches of blocks in that many bytes. */
INLINE size_t chacha_bulk(const job *job, size_t length) {
  return length & (0 - BLOCK_BYTES * kernels_of(job)->chacha_width);
}

INLINE void finish_work(const job *job, poly1305_work *work) {
  if (work->next == work->end) return;
  kernels_of(job)->poly1305(work->sum, work->next, (size_t)(work->end - work->next) / 16);
  work->next = work->end;
}

/* Takes the whole batches at the start of the data, and counts them in `input`. Returns their length. */
INLINE size_t convert_in_one_pass(const job *job, uint32_t input[16], poly1305_sum *sum, uint8_t *out,
                                  const uint8_t *in, size_t length) {
  chacha_poly1305_kernel *kernel = kernels_of(job)->chacha_poly1305;
  size_t bulk = chacha_bulk(job, length), blocks = bulk / BLOCK_BYTES;
  if (kernel == NULL || bulk == 0) return 0;
  /* Encryption has nothing to hash before it has written a batch. */
  size_t ahead = is_decrypting(job) ? 0 : kernels_of(job)->chacha_width;
  const uint8_t *ciphertext = is_decrypting(job) ? in : out;
  poly1305_work work = {sum, ciphertext, ciphertext};
  if (ahead > 0) kernel(input, out, in, ahead, &work);
  work.end += bulk, input[12] += (uint32_t)ahead;
  kernel(input, out + BLOCK_BYTES * ahead, in + BLOCK_BYTES * ahead, blocks - ahead, &work);
  finish_work(job, &work);
  input[12] += (uint32_t)(blocks - ahead);
  return bulk;
}
