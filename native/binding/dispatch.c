/* The addon's backends. Each overrides the kernels that it does better and inherits the rest. */
#include "binding/cpu.h"

const backend backends[BACKEND_COUNT] = {
    {"avx512", CPU_AVX512, UINT32_MAX},
    {"avx2", CPU_AVX2, CPU_AVX2},
    {"neon", CPU_NEON, UINT32_MAX},
    {"portable", 0, 0},
};

kernels choose_kernels(uint32_t features) {
  kernels chosen = {
      .chacha = chacha_portable,
      .poly1305 = poly1305_portable,
  };
#if defined(__x86_64__)
  if (features & CPU_AVX2) {
    chosen.chacha = chacha_avx2;
    chosen.poly1305 = poly1305_avx2;
  }
  if (features & CPU_AVX512) chosen.chacha = chacha_avx512;
  if (features & CPU_IFMA) chosen.poly1305 = poly1305_avx512;
#elif defined(__aarch64__) || defined(__arm__)
  if (features & CPU_NEON) {
    chosen.chacha = chacha_neon;
    chosen.poly1305 = poly1305_neon;
  }
#else
  (void)features;
#endif
  return chosen;
}
