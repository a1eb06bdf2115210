/* Serves the addon's requests over standard input and output, so that the tests can drive the same C
 * under an emulator or a sanitizer. test/support/runner-protocol.js is the other end.
 *
 *   runner serve FEATURES        answers each request; FEATURES masks what the CPU has
 *   runner stack FEATURES        the same, and checks that no call leaves anything on the stack
 *   runner secret BACKEND [LEAK] replays requests with keys and data marked as secret;
 *                                RUNNER_FEATURES is the mask then */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "binding/call.h"
#include "binding/cpu.h"
#include "binding/exports.h"

#include "secrecy.h"
#include "stack.h"

enum { HEADER_BYTES = offsetof(workspace, window) };

typedef struct {
  uint32_t in_length, out_length, in_place, in_offset, out_offset;
} shape;

static workspace shared;

static void receive(void *bytes, size_t length) {
  if (fread(bytes, 1, length, stdin) != length) fail("the input ends inside a request");
}

static void send(const void *bytes, size_t length) {
  if (fwrite(bytes, 1, length, stdout) != length) fail("cannot write");
}

/* Each buffer is allocated to the byte, so that a sanitizer sees the first one past its end. */
static void with_buffers(const shape *shape, void (*handle)(uint8_t *, size_t, const uint8_t *, size_t)) {
  size_t longer = shape->in_length > shape->out_length ? shape->in_length : shape->out_length;
  uint8_t *first = malloc(1 + shape->in_offset + (shape->in_place ? longer : shape->in_length));
  uint8_t *second = malloc(1 + shape->out_offset + shape->out_length);
  uint8_t *in = first + 1 + shape->in_offset;
  receive(in, shape->in_length);
  handle(shape->in_place ? in : second + 1 + shape->out_offset, shape->out_length, in, shape->in_length);
  free(first);
  free(second);
}

static void reply(int32_t verdict, const uint8_t *out, size_t out_length) {
  send(&verdict, sizeof verdict);
  send(&shared, HEADER_BYTES);
  send(out, out_length);
  fflush(stdout);
}

static void answer(uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length) {
  reply(checked_call(&shared.request, shared.state, out, out_length, in, in_length), out, out_length);
}

static void answer_and_check_stack(uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length) {
  reply(call_and_check_stack(&shared, out, out_length, in, in_length), out, out_length);
}

static void serve(uint32_t mask, bool check_stack) {
  for (int i = 0; i < BACKEND_COUNT; i++) {
    uint32_t features = cpu_features() & mask;
    struct {
      char name[16];
      int32_t features;
    } entry = {.features = (features & backends[i].needs) == backends[i].needs
                               ? (int32_t)(features & backends[i].may_use)
                               : -1};
    strcpy(entry.name, backends[i].name);
    send(&entry, sizeof entry);
  }
  fflush(stdout);

  for (shape shape; fread(&shape, sizeof shape, 1, stdin) == 1;) {
    receive(&shared, HEADER_BYTES);
    with_buffers(&shape, check_stack ? answer_and_check_stack : answer);
  }
}

static const char *planted_leak;

static void run_in_secret(uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length) {
  mark_secret(shared.request.key, sizeof shared.request.key);
  if (shared.request.steps & STEP_EACH_CHUNK) mark_secret(shared.request.nonce, sizeof shared.request.nonce);
  /* A batch's input ends with its table, which is public. */
  mark_secret(in, in_length - 4 * ENTRY_WORDS * shared.request.entry_count);
  int32_t verdict = checked_call(&shared.request, shared.state, out, out_length, in, in_length);
  mark_public(&verdict, sizeof verdict);
  if (verdict == STATUS_REFUSED) fail("a request was refused");
  if (planted_leak != NULL && out_length > 0) leak(planted_leak, out);
}

/* The state stays here from one request to the next, so that its secret parts stay marked. */
static void replay(const char *name, uint32_t mask) {
  const backend *chosen = backends;
  while (strcmp(chosen->name, name) != 0) {
    if (++chosen == backends + BACKEND_COUNT) fail("no such backend");
  }
  if ((cpu_features() & chosen->needs) != chosen->needs) fail("this CPU cannot run the backend");

  size_t count = 0;
  for (shape shape; fread(&shape, sizeof shape, 1, stdin) == 1; count++) {
    receive(&shared.request, sizeof shared.request);
    shared.request.features = chosen->may_use & mask;
    with_buffers(&shape, run_in_secret);
  }
  printf("{\"requests\": %zu, \"features\": %u, \"addresses\": %u}\n", count, cpu_features() & chosen->may_use & mask,
         address_digest());
}

int main(int count, char **arguments) {
  if (count < 3) fail("usage: runner serve|stack FEATURES, or runner secret BACKEND [branch|address]");
  if (count > 3) planted_leak = arguments[3];
  if (strcmp(arguments[1], "secret") == 0) {
    const char *mask = getenv("RUNNER_FEATURES");
    replay(arguments[2], mask ? (uint32_t)strtoul(mask, NULL, 0) : UINT32_MAX);
  } else {
    serve((uint32_t)strtoul(arguments[2], NULL, 0), strcmp(arguments[1], "stack") == 0);
  }
  return 0;
}
