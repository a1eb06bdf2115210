/* Checks the addon's stack wipe: that it is deep enough for a request, and that it happens. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "binding/call.h"
#include "binding/cpu.h"
#include "binding/exports.h"

#include "fail.h"

enum { PAINTED_BYTES = MAX_STACK_BYTES + 4096, PAINT = 0xa5 };

/* Paints the stack below the caller, or returns how deep a call since then has reached and copies it out. */
static __attribute__((noinline)) size_t visit_stack(uint8_t *copy) {
  uint8_t below[PAINTED_BYTES];
  __asm__ volatile("" : : "r"(below) : "memory");
  size_t untouched = 0;
  if (copy == NULL) {
    memset(below, PAINT, sizeof below);
  } else {
    memcpy(copy, below, sizeof below);
    while (untouched < PAINTED_BYTES && load64(copy + untouched) == PAINT * (UINT64_MAX / 255)) untouched += 8;
  }
  __asm__ volatile("" : : "r"(below) : "memory");
  return PAINTED_BYTES - untouched;
}

static uint8_t seen[PAINTED_BYTES];

static void check_depth(const workspace *shared, size_t out_length, const uint8_t *in, size_t in_length,
                        bool in_place) {
  const exported_algorithm *entry = &exported_algorithms[shared->request.algorithm];
  static workspace trial;
  memcpy(&trial, shared, offsetof(workspace, window));
  kernels kernels = choose_kernels(trial.request.features);
  job job = {.request = &trial.request, .state = trial.state, .kernels = &kernels};
  uint8_t *out = malloc(out_length + in_length + 1);
  if (in_place) in = memcpy(out, in, in_length);

  visit_stack(NULL);
  run_request(entry->algorithm, &job, out, in);
  size_t depth = visit_stack(seen);
  free(out);
  /* The margin is for this function's frame, and for compilers other than the tested ones. */
  if (depth + 256 > entry->stack_bytes) {
    fprintf(stderr, "algorithm %u used %zu bytes of stack\n", trial.request.algorithm, depth);
    fail("a call went deeper than the wipe");
  }
}

static int32_t call_and_check_stack(workspace *shared, uint8_t *out, size_t out_length, const uint8_t *in,
                                    size_t in_length) {
  check_depth(shared, out_length, in, in_length, out == in);
  visit_stack(NULL);
  int32_t verdict = checked_call(&shared->request, shared->state, out, out_length, in, in_length);
  size_t depth = visit_stack(seen);

  /* Above the wiped bytes lies checked_call's own frame, and below them only memset's. */
  size_t zeros = 0, longest = 0;
  for (size_t i = PAINTED_BYTES - depth; i < PAINTED_BYTES; i += 8) {
    zeros = load64(seen + i) == 0 ? zeros + 8 : 0;
    if (zeros > longest) longest = zeros;
  }
  if (longest < exported_algorithms[shared->request.algorithm].stack_bytes) fail("the stack was not wiped");
  return verdict;
}
