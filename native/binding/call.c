#include "binding/call.h"
#include "binding/cpu.h"
#include "binding/exports.h"

/* Keeps sums of lengths from overflowing on 32-bit hosts. JavaScript cuts longer data into pieces. */
#define MAX_LENGTH (SIZE_MAX > UINT32_MAX ? UINT32_C(1) << 31 : UINT32_C(1) << 30)

#define ENTRY(family, name, stack) {&name##_algorithm, stack},
const exported_algorithm exported_algorithms[] = {ALGORITHMS(ENTRY)};

/* Lands on the frames that the call before it used, and so clears spilled registers as well as arrays. */
static __attribute__((noinline)) void wipe_stack(size_t length) {
  uint8_t frames[MAX_STACK_BYTES];
  zero_bytes(frames + sizeof frames - length, length);
  __asm__ volatile("" : : "r"(frames) : "memory");
}

static bool has_steps(const algorithm *algorithm, uint32_t steps) {
  return !((steps & STEP_SET_KEY && !algorithm->set_key) || (steps & STEP_START && !algorithm->start) ||
           (steps & STEP_SEEK && !algorithm->seek) || (steps & STEP_ABSORB && !algorithm->absorb) ||
           (steps & STEP_ENCRYPT && !algorithm->encrypt) || (steps & STEP_DECRYPT && !algorithm->decrypt) ||
           (steps & STEP_SQUEEZE && !algorithm->squeeze) || (steps & (STEP_TAG | STEP_VERIFY) && !algorithm->tag));
}

static bool fits(const request *request, size_t out_length, size_t in_length) {
  return data_read(request) + (request->steps & STEP_VERIFY ? TAG_BYTES : 0) <= in_length &&
         data_written(request) + (request->steps & STEP_TAG ? TAG_BYTES : 0) <= out_length;
}

int32_t checked_call(workspace *shared, uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length) {
  const request *request = &shared->request;
  if (request->algorithm >= ALGORITHM_COUNT || request->length > MAX_LENGTH) return CALL_REFUSED;
  const algorithm *algorithm = exported_algorithms[request->algorithm].algorithm;
  if (!has_steps(algorithm, request->steps) || !fits(request, out_length, in_length)) return CALL_REFUSED;

  shared->request.kept_bytes = algorithm->kept_bytes;
  kernels kernels = choose_kernels(request->features & cpu_features());
  job job = {.request = request, .state = shared->state, .kernels = &kernels};
  uint32_t verdict = run_steps(algorithm, &job, out, in);
  wipe_stack(exported_algorithms[request->algorithm].stack_bytes);
  return (int32_t)verdict;
}
