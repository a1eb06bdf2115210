/* The memory functions that a compiler may call even in freestanding code. */
#include <stddef.h>
#include <stdint.h>

void *memcpy(void *out, const void *in, size_t length) {
  for (size_t i = 0; i < length; i++) ((volatile uint8_t *)out)[i] = ((const uint8_t *)in)[i];
  return out;
}

void *memset(void *out, int byte, size_t length) {
  for (size_t i = 0; i < length; i++) ((volatile uint8_t *)out)[i] = (uint8_t)byte;
  return out;
}

void __aeabi_memcpy(void *out, const void *in, size_t length) { memcpy(out, in, length); }
void __aeabi_memcpy4(void *out, const void *in, size_t length) { memcpy(out, in, length); }
void __aeabi_memcpy8(void *out, const void *in, size_t length) { memcpy(out, in, length); }
void __aeabi_memclr(void *out, size_t length) { memset(out, 0, length); }
void __aeabi_memclr4(void *out, size_t length) { memset(out, 0, length); }
void __aeabi_memclr8(void *out, size_t length) { memset(out, 0, length); }
