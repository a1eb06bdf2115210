/* Finds out what this CPU and operating system can run. */
#include "binding/cpu.h"

#if defined(__x86_64__)

#include <cpuid.h>

static bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

/* Zen 1 and Zen+ are AMD's family 17h below model 30h, and Hygon's family 18h. */
static bool splits_vectors(uint32_t signature) {
  uint32_t family = (signature >> 8 & 15) + (signature >> 20 & 255),
           model = (signature >> 4 & 15) | (signature >> 12 & 0xf0);
  return family == 0x18 || (family == 0x17 && model < 0x30);
}

static uint32_t detect(void) {
  enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 };
  uint32_t eax, ebx, ecx, edx, signature, basic, extended, more, saved_registers;
  if (!__get_cpuid(1, &signature, &ebx, &basic, &edx) || !has_all(basic, bit_OSXSAVE | bit_AVX)) return 0;
  if (!__get_cpuid_count(7, 0, &eax, &extended, &more, &edx)) return 0;
  __asm__ volatile("xgetbv" : "=a"(saved_registers), "=d"(ecx) : "c"(0));

  if (!has_all(saved_registers, SAVES_YMM) || !has_all(extended, bit_AVX2)) return 0;
  uint32_t features = CPU_AVX2;
  if (splits_vectors(signature)) features |= CPU_SPLITS_VECTORS;
  if (has_all(extended, bit_BMI | bit_BMI2)) features |= CPU_BMI;
  if (has_all(extended, bit_SHA)) features |= CPU_SHA;
  if (has_all(basic, bit_AES | bit_PCLMUL)) features |= CPU_AES;
  if (features & CPU_AES && has_all(more, bit_VAES | bit_VPCLMULQDQ)) features |= CPU_VAES;

  /* Compilers take AVX-512 to imply FMA and F16C. */
  if (!has_all(saved_registers, SAVES_ZMM) || !has_all(basic, bit_FMA | bit_F16C)) return features;
  if (!has_all(extended, bit_AVX512F | bit_AVX512VL | bit_AVX512BW | bit_AVX512DQ)) return features;
  features |= CPU_AVX512;
  if (has_all(extended, bit_AVX512IFMA)) features |= CPU_IFMA;
  return features;
}

#elif defined(__aarch64__) && defined(__linux__)

#include <sys/auxv.h>

static uint32_t detect(void) {
  enum { HAS_AES_AND_PMULL = 1 << 3 | 1 << 4, HAS_SHA2 = 1 << 6 };
  unsigned long found = getauxval(AT_HWCAP);
  return CPU_NEON | ((found & HAS_AES_AND_PMULL) == HAS_AES_AND_PMULL ? CPU_AES : 0) | (found & HAS_SHA2 ? CPU_SHA : 0);
}

#elif defined(__aarch64__) && defined(__APPLE__)

static uint32_t detect(void) { return CPU_NEON | CPU_AES | CPU_SHA; }

#elif defined(__aarch64__)

static uint32_t detect(void) { return CPU_NEON; }

#elif defined(__arm__) && defined(__linux__)

#include <sys/auxv.h>

static uint32_t detect(void) {
  enum { HAS_NEON = 1 << 12 };
  return getauxval(AT_HWCAP) & HAS_NEON ? CPU_NEON : 0;
}

#else

static uint32_t detect(void) { return 0; }

#endif

/* Remembered because CPUID traps in a virtual machine. Threads that race store the same value. */
uint32_t cpu_features(void) {
  const uint32_t known = UINT32_C(1) << 31;
  static uint32_t remembered;
  uint32_t features = __atomic_load_n(&remembered, __ATOMIC_RELAXED);
  if (features == 0) {
    features = detect() | known;
    __atomic_store_n(&remembered, features, __ATOMIC_RELAXED);
  }
  return features & ~known;
}
