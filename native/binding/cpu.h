#pragma once

#include "kernels/table.h"

/* Each bit promises every instruction set that its kernels use, and the system's support for the registers. */
enum cpu_feature {
  CPU_AVX2 = 1 << 0,
  CPU_AVX512 = 1 << 1, /* F, VL, BW and DQ */
  CPU_IFMA = 1 << 2,
  CPU_NEON = 1 << 3,
  CPU_AES = 1 << 4,            /* AES-NI and PCLMUL, or AArch64's AES and PMULL */
  CPU_VAES = 1 << 5,           /* and VPCLMULQDQ */
  CPU_BMI = 1 << 6,            /* 1 and 2 */
  CPU_SHA = 1 << 7,            /* SHA-256's instructions */
  CPU_SPLITS_VECTORS = 1 << 8, /* no instruction set: a 256-bit operation runs as two of 128 bits */
};

/* A backend runs if the CPU has what it `needs`, and then uses whichever it has of `may_use`. */
typedef struct {
  const char *name;
  uint32_t needs, may_use;
} backend;

enum { BACKEND_COUNT = 4 };

/* Best first. */
extern const backend backends[BACKEND_COUNT];

uint32_t cpu_features(void);

kernels choose_kernels(uint32_t features);
