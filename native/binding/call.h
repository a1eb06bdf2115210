/* The addon's one way into the core, free of Node-API so that the checks can run it anywhere. */
#pragma once

#include "core/algorithm.h"

typedef struct {
  const algorithm *algorithm;
  size_t stack_bytes;
} exported_algorithm;

extern const exported_algorithm exported_algorithms[];

enum { CALL_REFUSED = -1 };

/* Checks the workspace's request against the buffers, then returns run_steps' verdict or CALL_REFUSED. */
int32_t checked_call(workspace *, uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length);
