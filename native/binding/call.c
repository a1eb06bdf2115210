#include "binding/call.h"
#include "binding/cpu.h"
#include "binding/exports.h"

/* Keeps sums of lengths from overflowing on 32-bit hosts. JavaScript cuts longer data into pieces. */
enum { MAX_LENGTH = 1 << 30 };

#define ADDRESS_OF(family, name) &name##_algorithm,
static const algorithm *const algorithms[] = {ALGORITHMS(ADDRESS_OF)};

/* Lands on the frames that the call before it used, and so clears spilled registers as well as arrays. */
static __attribute__((noinline)) void wipe_stack(void) {
  uint8_t frames[WIPED_STACK_BYTES];
  size_t length = sizeof frames;
  /* An unknown length gets the C library's vector memset instead of a slower inline one. */
  __asm__("" : "+r"(length));
  zero_bytes(frames, length);
  __asm__ volatile("" : : "r"(frames) : "memory");
}

int32_t checked_call(workspace *shared, uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length) {
  const request *request = &shared->request;
  if (request->algorithm >= ALGORITHM_COUNT || request->length > MAX_LENGTH) return CALL_REFUSED;
  const algorithm *algorithm = algorithms[request->algorithm];
  if (!has_steps(algorithm, request->steps)) return CALL_REFUSED;
  if (bytes_read(request) > in_length || bytes_written(request) > out_length) return CALL_REFUSED;

  shared->request.kept_bytes = algorithm->kept_bytes;
  kernels kernels = choose_kernels(request->features & cpu_features());
  job job = {.request = request, .state = shared->state, .kernels = &kernels};
  uint32_t verdict = run_steps(algorithm, &job, out, in);
  wipe_stack();
  return (int32_t)verdict;
}
