/* What a microcontroller's program supplies to the portable ciphers: its choice of kernels. The build
 * defines CHACHA or SOSEMANUK. */
#include "core/algorithm.h"

#ifdef CHACHA
extern const algorithm chacha_algorithm;
const algorithm *const cipher = &chacha_algorithm;
const kernels linked_kernels = {.chacha = chacha_portable, .hchacha20 = hchacha20_portable};
#else
extern const algorithm sosemanuk_algorithm;
const algorithm *const cipher = &sosemanuk_algorithm;
const kernels linked_kernels = {.sosemanuk = sosemanuk_portable};
#endif
