/* ML-KEM's ring (FIPS 203, 4.2 and 4.3): polynomials modulo X^256 + 1, with coefficients from 0 to Q - 1. */
#pragma once

#include "core/bytes.h"

enum { Q = 3329, DEGREE = 256 };

typedef struct {
  uint16_t at[DEGREE];
} polynomial;

/* Exact for x below 2^27. A division's time could depend on the secret x, and nothing here compares it. */
INLINE uint32_t over_q(uint32_t x) { return (uint32_t)(x * ((UINT64_C(1) << 39) / Q + 1) >> 39); }

INLINE uint16_t mod_q(uint32_t x) { return (uint16_t)(x - Q * over_q(x)); }

void polynomial_ntt(polynomial *);
void polynomial_inverse_ntt(polynomial *);
void polynomial_add(polynomial *sum, const polynomial *addend);

/* Both factors are transformed. */
void polynomial_add_product(polynomial *sum, const polynomial *, const polynomial *);

/* Each coefficient takes `bits` bits, and is compressed if that is less than 12. */
void polynomial_encode(uint8_t *out, const polynomial *, unsigned bits);
void polynomial_decode(polynomial *, const uint8_t *in, unsigned bits);
