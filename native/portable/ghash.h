#pragma once

#include "core/kernels.h"

/* a = a * b / x^128, in the form that kernels.h describes. */
void ghash_multiply(uint64_t a[2], const uint64_t b[2]);
