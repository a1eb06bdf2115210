/* The addon's one way into the core, free of Node-API so that the checks can run it anywhere. */
#pragma once

#include "core/algorithm.h"

/* How much stack is cleared after a call. The sanitizer-free checks measure that no call goes deeper. */
enum { WIPED_STACK_BYTES = 4096 };

enum { CALL_REFUSED = -1 };

/* Checks the workspace's request against the buffers, then returns run_steps' verdict or CALL_REFUSED. */
int32_t checked_call(workspace *, uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length);
