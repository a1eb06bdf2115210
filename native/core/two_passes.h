/* A cipher and a MAC, as two passes over a message. */
#pragma once

#include "core/algorithm.h"

/* The second pass over a slice finds it in the first-level cache. */
enum { SLICE_BYTES = 16384 };

/* The MAC reads either the cipher's input, before that is overwritten in place, or its output. */
INLINE void in_two_passes(convert_function *cipher, absorb_function *mac, bool macs_input, const job *job, uint8_t *out,
                          const uint8_t *in, size_t length) {
  for (size_t done = 0, slice; done < length; done += slice) {
    slice = smaller(length - done, SLICE_BYTES);
    if (macs_input) mac(job, in + done, slice);
    cipher(job, out + done, in + done, slice);
    if (!macs_input) mac(job, out + done, slice);
  }
}

/* Encrypts or decrypts, as the job's steps say, with a MAC of the ciphertext. */
INLINE void convert_and_authenticate(convert_function *cipher, absorb_function *mac, const job *job, uint8_t *out,
                                     const uint8_t *in, size_t length) {
  in_two_passes(cipher, mac, is_decrypting(job), job, out, in, length);
}
