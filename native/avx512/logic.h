/* Any function of three inputs in one instruction, written in terms of A, B and C. */
#pragma once

enum { A = 0xf0, B = 0xcc, C = 0xaa };

#ifndef SNOWMELT_MSAN

#define LOGIC128(a, b, c, function) _mm_ternarylogic_epi64(a, b, c, (function) & 0xff)
#define LOGIC256(a, b, c, function) _mm256_ternarylogic_epi64(a, b, c, (function) & 0xff)
#define LOGIC512(a, b, c, function) _mm512_ternarylogic_epi64(a, b, c, (function) & 0xff)

#else

/* MemorySanitizer takes the instruction for a use of a secret, but follows one through plain operators. */
#define LOGIC128(a, b, c, function)                                                                                    \
  __extension__({                                                                                                      \
    __typeof__(a) first = (a), second = (b), third = (c), A = first, B = second, C = third;                            \
    function;                                                                                                          \
  })
#define LOGIC256 LOGIC128
#define LOGIC512 LOGIC128

#endif
