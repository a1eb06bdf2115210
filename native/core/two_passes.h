/* A cipher and a MAC of the ciphertext, as two passes over a message. */
#pragma once

#include "core/algorithm.h"

/* The second pass over a slice finds it in the first-level cache. */
enum { SLICE_BYTES = 16384 };

/* Encrypts or decrypts, as the job's steps say. In place, the MAC must see the ciphertext before it is overwritten. */
INLINE void convert_and_authenticate(convert_function *cipher, absorb_function *mac, const job *job, uint8_t *out,
                                     const uint8_t *in, size_t length) {
  for (size_t done = 0, slice; done < length; done += slice) {
    slice = smaller(length - done, SLICE_BYTES);
    if (is_decrypting(job)) mac(job, in + done, slice);
    cipher(job, out + done, in + done, slice);
    if (!is_decrypting(job)) mac(job, out + done, slice);
  }
}
