#pragma once

#include "kernels/ghash.h"

/* a = a * b / x^128, in the form that kernels/ghash.h describes. */
void ghash_multiply(uint64_t a[2], const uint64_t b[2]);
