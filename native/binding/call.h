/* The addon's one way into the core, free of Node-API so that the checks can run it anywhere. */
#pragma once

#include "core/algorithm.h"

typedef struct {
  const algorithm *algorithm;
  size_t stack_bytes;
} exported_algorithm;

extern const exported_algorithm exported_algorithms[];

/* The kernels for the features that a thread's last request named. All zeros before the first. */
typedef struct {
  bool is_filled;
  uint32_t features;
  kernels kernels;
} kernel_cache;

/* checked_call, for a thread that makes many short calls. */
status checked_call_with(kernel_cache *, request *, void *state, uint8_t *out, size_t out_length, const uint8_t *in,
                         size_t in_length);

/* Checks the request against the buffers, carries it out, and wipes the stack. Any thread may call it. */
status checked_call(request *, void *state, uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length);
