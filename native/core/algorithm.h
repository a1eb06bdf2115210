/* How every algorithm is driven: JavaScript fills in a request that names some steps, and
 * run_steps takes them in the order below. src/engine/layout.ts mirrors this file. */
#pragma once

#include "core/bytes.h"
#include "core/kernels.h"

enum step {
  STEP_SET_KEY = 1 << 0, /* work that depends on the key alone */
  STEP_START = 1 << 1,   /* begins a message */
  STEP_SEEK = 1 << 2,
  STEP_ABSORB = 1 << 3,  /* reads `length` bytes */
  STEP_ENCRYPT = 1 << 4, /* reads and writes `length` bytes, in place or apart */
  STEP_DECRYPT = 1 << 5,
  STEP_SQUEEZE = 1 << 6, /* writes `length` bytes */
  STEP_TAG = 1 << 7,     /* writes a tag after the output */
  STEP_VERIFY = 1 << 8,  /* checks the tag after the input */
};

enum { TAG_BYTES = 16, STATE_BYTES = 1024, WINDOW_BYTES = 16384 };

/* Only `key` is secret. */
typedef struct {
  uint32_t algorithm;
  uint32_t steps;
  uint32_t length;
  uint32_t variant; /* the algorithm's own parameter, such as a round count */
  uint32_t key_length;
  uint32_t nonce_length;
  uint32_t message_length; /* of the whole message, saturated, so that short ones can take a short cut */
  uint32_t seek_offset;    /* bytes into `seek_block` */
  uint64_t seek_block;
  uint32_t features;   /* the CPU features that the addon may use */
  uint32_t kept_bytes; /* an answer: how much of the state JavaScript must keep to go on later */
  uint8_t unused[48];
  uint8_t nonce[32];
  uint8_t key[128];
} request;

/* The memory that JavaScript and C share. Data passes through the window in place. */
typedef struct {
  _Alignas(64) request request;
  uint8_t state[STATE_BYTES];
  uint8_t window[WINDOW_BYTES + TAG_BYTES];
} workspace;

_Static_assert(offsetof(workspace, state) == 256, "src/engine/layout.ts has the same offsets");

typedef struct {
  const request *request;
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

/* An algorithm leaves out the steps that it lacks. When a message comes in pieces, every piece but
 * the last is a multiple of 64 bytes, unless the algorithm says that it buffers. */
typedef struct {
  uint32_t kept_bytes;
  void (*set_key)(const job *);
  void (*start)(const job *);
  void (*seek)(const job *);
  void (*absorb)(const job *, const uint8_t *in, size_t length);
  void (*encrypt)(const job *, uint8_t *out, const uint8_t *in, size_t length);
  void (*decrypt)(const job *, uint8_t *out, const uint8_t *in, size_t length);
  void (*squeeze)(const job *, uint8_t *out, size_t length);
  void (*tag)(const job *, uint8_t tag[TAG_BYTES]);
} algorithm;

#define FITS_STATE(type) _Static_assert(sizeof(type) <= STATE_BYTES, #type " outgrew the workspace")

INLINE size_t data_read(const request *request) {
  return request->steps & (STEP_ABSORB | STEP_ENCRYPT | STEP_DECRYPT) ? request->length : 0;
}

INLINE size_t data_written(const request *request) {
  return request->steps & (STEP_ENCRYPT | STEP_DECRYPT | STEP_SQUEEZE) ? request->length : 0;
}

/* Returns 0 if STEP_VERIFY found a wrong tag, else 1. C never branches on that verdict. */
uint32_t run_steps(const algorithm *, const job *, uint8_t *out, const uint8_t *in);
