#pragma once

/* Makes the compiler finish a vector here, where it would otherwise reorder a sum and spill its
 * terms. MemorySanitizer would take that for a use of a secret. */
#ifdef SNOWMELT_MSAN
#define PIN(a) (void)(a)
#else
#define PIN(a) __extension__({ __asm__("" : "+v"(a)); })
#endif
