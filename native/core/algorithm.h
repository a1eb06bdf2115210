/* How every algorithm is driven: JavaScript fills in a request, and run_request carries it out. */
#pragma once

#include "core/request.h"
#include "kernels/table.h"

typedef struct {
  request *request;
  void *state;
  const kernels *kernels;
} job;

/* A build for one backend names its kernels at link time, which drops those that it never calls. */
INLINE const kernels *kernels_of(const job *job) {
#ifdef SNOWMELT_ONE_BACKEND
  (void)job;
  return &linked_kernels;
#else
  return job->kernels;
#endif
}

typedef void absorb_function(const job *, const uint8_t *in, size_t length);
typedef void convert_function(const job *, uint8_t *out, const uint8_t *in, size_t length);

/* An algorithm leaves out the steps that it lacks. When a message comes in pieces, every piece but
 * the last is a multiple of 64 bytes, unless the algorithm says that it buffers. An AEAD that needs two passes over
 * such a message gets all the pieces twice: its Mode in src/engine/operations says so. */
typedef struct algorithm {
  uint32_t kept_bytes;
  void (*set_key)(const job *);
  void (*start)(const job *);
  void (*seek)(const job *);
  absorb_function *absorb;
  convert_function *encrypt, *decrypt;
  void (*squeeze)(const job *, uint8_t *out, size_t length);
  void (*tag)(const job *, uint8_t *tag); /* writes whole blocks of 16, which the caller cuts to `tag_length` */
  /* These three check the request's lengths themselves. The first is run_chunks, in an AEAD. */
  status (*each_chunk)(const struct algorithm *, const job *, uint8_t *out, const uint8_t *in);
  status (*each_entry)(const job *, uint8_t *out, const uint8_t *in);
  status (*perform)(const job *, uint8_t *out, const uint8_t *in);
} algorithm;

#define FITS_STATE(type) _Static_assert(sizeof(type) <= STATE_BYTES, #type " outgrew the workspace")

INLINE bool is_decrypting(const job *job) { return job->request->steps & STEP_DECRYPT; }

INLINE size_t data_read(uint32_t steps, size_t length) {
  return steps & (STEP_ABSORB | STEP_ENCRYPT | STEP_DECRYPT) ? length : 0;
}

INLINE size_t data_written(uint32_t steps, size_t length) {
  return steps & (STEP_ENCRYPT | STEP_DECRYPT | STEP_SQUEEZE) ? length : 0;
}

INLINE bool has_lengths(const job *job, size_t in_length, size_t out_length) {
  return job->request->in_length == in_length && job->request->out_length == out_length;
}

/* Done for 1, rejected for 0. C never branches on a verdict. */
INLINE status status_of(uint32_t verdict) { return (status)(STATUS_REJECTED + verdict); }

/* Takes the request's steps on `length` bytes of data, unchecked. Returns 0 for a wrong tag, else 1. */
uint32_t run_steps(const algorithm *, const job *, uint8_t *out, const uint8_t *in, size_t length);

/* A run: the chunks of one stream, each a message with a nonce of its own. Only a lone chunk may be in place. */
status run_chunks(const algorithm *, const job *, uint8_t *out, const uint8_t *in);

/* The buffers must have the request's lengths. `algorithm` may be null, which is refused. */
status run_request(const algorithm *, const job *, uint8_t *out, const uint8_t *in);
