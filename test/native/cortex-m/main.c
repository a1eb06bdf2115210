/* Firmware for qemu's MPS2 boards. The emulator loads a count and that many requests at REQUESTS, and
 * this prints the keystream for each in hex. */
#include "core/algorithm.h"

#define REQUESTS 0x00200000
#define STACK_TOP 0x20010000

enum { WRITE_STRING = 0x04, EXIT = 0x18, SUCCESS = 0x20026, FAILURE = 0x20023, MAX_BYTES = 512 };

extern const algorithm *const cipher;

static void semihost(uint32_t operation, uintptr_t argument) {
  register uint32_t r0 __asm__("r0") = operation;
  register uintptr_t r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

void reset(void) {
  request *requests = (request *)(REQUESTS + 8);
  for (uint32_t n = 0; n < *(const uint32_t *)REQUESTS; n++) {
    _Alignas(8) uint8_t state[STATE_BYTES], buffer[1 + MAX_BYTES] = {0};
    uint8_t *unaligned = buffer + 1;
    char line[2 * MAX_BYTES + 2] = {0}, *end = line;
    run_steps(cipher, &(job){.request = &requests[n], .state = state}, unaligned, unaligned, requests[n].in_length);
    for (size_t i = 0; i < 2 * requests[n].in_length; i++)
      *end++ = "0123456789abcdef"[unaligned[i / 2] >> (i % 2 ? 0 : 4) & 15];
    *end = '\n';
    semihost(WRITE_STRING, (uintptr_t)line);
  }
  semihost(EXIT, SUCCESS);
}

static void fault(void) { semihost(EXIT, FAILURE); }

__attribute__((section(".vectors"), used)) static const struct {
  uintptr_t stack;
  void (*handlers[3])(void);
} vectors = {STACK_TOP, {reset, fault, fault}};
