#include "binding/call.h"
#include "binding/cpu.h"
#include "binding/exports.h"

#define ENTRY(family, name, stack) {&name##_algorithm, stack},
const exported_algorithm exported_algorithms[] = {{NULL, 0}, ALGORITHMS(ENTRY)};

/* Lands on the frames that the call before it used, and so clears spilled registers as well as arrays. */
static __attribute__((noinline)) void wipe_stack(size_t length) {
  uint8_t frames[MAX_STACK_BYTES];
  /* For more than 2 KiB, glibc's memset uses an instruction that takes 30 ns to start. */
  for (size_t piece; length > 0; length -= piece) {
    piece = smaller(length, 2048);
    __asm__("" : "+r"(piece)); /* or GCC, knowing the bound, would use that instruction itself */
    zero_bytes(frames + sizeof frames - length, piece);
    __asm__ volatile("" : : "r"(frames) : "memory");
  }
}

status checked_call_with(kernel_cache *cache, request *request, void *state, uint8_t *out, size_t out_length,
                         const uint8_t *in, size_t in_length) {
  if (request->algorithm >= ALGORITHM_COUNT || request->in_length > in_length || request->out_length > out_length) {
    return STATUS_REFUSED;
  }
  const exported_algorithm *entry = &exported_algorithms[request->algorithm];
  if (!cache->is_filled || cache->features != request->features) {
    *cache = (kernel_cache){true, request->features, choose_kernels(request->features & cpu_features())};
  }
  job job = {.request = request, .state = state, .kernels = &cache->kernels};
  status result = run_request(entry->algorithm, &job, out, in);
  wipe_stack(entry->stack_bytes);
  return result;
}

status checked_call(request *request, void *state, uint8_t *out, size_t out_length, const uint8_t *in,
                    size_t in_length) {
  return checked_call_with(&(kernel_cache){0}, request, state, out, out_length, in, in_length);
}
