/* Tells the checker of this build what is secret, and plants the leaks that prove it can fail. */
#pragma once

#include <stdint.h>
#include <string.h>

#if defined(SNOWMELT_MSAN)
#include <sanitizer/msan_interface.h>
#define mark_secret(bytes, length) __msan_poison(bytes, length)
#define mark_public(bytes, length) __msan_unpoison(bytes, length)
#elif defined(SNOWMELT_VALGRIND)
#include <valgrind/memcheck.h>
#define mark_secret(bytes, length) (void)VALGRIND_MAKE_MEM_UNDEFINED(bytes, length)
#define mark_public(bytes, length) (void)VALGRIND_MAKE_MEM_DEFINED(bytes, length)
#else
#define mark_secret(bytes, length) ((void)(bytes), (void)(length))
#define mark_public(bytes, length) ((void)(bytes), (void)(length))
#endif

/* The byte is a kernel's output, so catching this also shows that secrecy is tracked through the kernel. */
static __attribute__((noinline)) void leak(const char *kind, const uint8_t *byte) {
  static volatile uint8_t table[256];
  if (strcmp(kind, "address") == 0) {
    table[0] = table[*byte];
  } else if (*byte & 1) {
    __asm__ volatile("nop");
  }
}

static uint32_t digest;

static uint32_t address_digest(void) { return digest; }

#ifdef SNOWMELT_TRACE
/* clang calls these before each load and store when built with -fsanitize-coverage. */
#define TRACE(name)                                                                                                    \
  __attribute__((no_sanitize("coverage"))) void __sanitizer_cov_##name(const void *address) {                          \
    digest = (digest ^ (uint32_t)(uintptr_t)address) * 0x9e3779b1;                                                     \
    digest ^= digest >> 15;                                                                                            \
  }
#define TRACE_SIZE(bytes) TRACE(load##bytes) TRACE(store##bytes)
TRACE_SIZE(1) TRACE_SIZE(2) TRACE_SIZE(4) TRACE_SIZE(8) TRACE_SIZE(16)
#endif
