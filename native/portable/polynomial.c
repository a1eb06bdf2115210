#include "portable/polynomial.h"
#include "core/secret.h"

/* 17 to the power of the index with its seven bits reversed. */
static const uint16_t ZETAS[128] = {
    1,    1729, 2580, 3289, 2642, 630,  1897, 848,  1062, 1919, 193,  797,  2786, 3260, 569,  1746, 296,  2447, 1339,
    1476, 3046, 56,   2240, 1333, 1426, 2094, 535,  2882, 2393, 2879, 1974, 821,  289,  331,  3253, 1756, 1197, 2304,
    2277, 2055, 650,  1977, 2513, 632,  2865, 33,   1320, 1915, 2319, 1435, 807,  452,  1438, 2868, 1534, 2402, 2647,
    2617, 1481, 648,  2474, 3110, 1227, 910,  17,   2761, 583,  2649, 1637, 723,  2288, 1100, 1409, 2662, 3281, 233,
    756,  2156, 3015, 3050, 1703, 1651, 2789, 1789, 1847, 952,  1461, 2687, 939,  2308, 2437, 2388, 733,  2337, 268,
    641,  1584, 2298, 2037, 3220, 375,  2549, 2090, 1645, 1063, 319,  2773, 757,  2099, 561,  2466, 2594, 2804, 1092,
    403,  1026, 1143, 2150, 2775, 886,  1722, 1212, 1874, 1029, 2110, 2935, 885,  2154,
};

void polynomial_ntt(polynomial *f) {
  const uint16_t *zeta = ZETAS + 1;
  for (size_t span = DEGREE / 2; span >= 2; span /= 2) {
    for (size_t start = 0; start < DEGREE; start += 2 * span, zeta++) {
      for (size_t j = start; j < start + span; j++) {
        uint32_t t = (uint32_t)*zeta * f->at[j + span];
        f->at[j + span] = mod_q(f->at[j] + Q * Q - t);
        f->at[j] = mod_q(f->at[j] + t);
      }
    }
  }
}

void polynomial_inverse_ntt(polynomial *f) {
  enum { ONE_OVER_128 = 3303 };
  const uint16_t *zeta = ZETAS + 127;
  for (size_t span = 2; span < DEGREE; span *= 2) {
    for (size_t start = 0; start < DEGREE; start += 2 * span, zeta--) {
      for (size_t j = start; j < start + span; j++) {
        uint32_t t = f->at[j];
        f->at[j] = mod_q(t + f->at[j + span]);
        f->at[j + span] = mod_q(*zeta * (f->at[j + span] + Q - t));
      }
    }
  }
  for (size_t i = 0; i < DEGREE; i++) f->at[i] = mod_q(f->at[i] * (uint32_t)ONE_OVER_128);
}

void polynomial_add(polynomial *sum, const polynomial *addend) {
  for (size_t i = 0; i < DEGREE; i++) sum->at[i] = mod_q((uint32_t)sum->at[i] + addend->at[i]);
}

/* Pairs of coefficients multiply modulo X^2 - gamma, and neighbouring pairs have opposite gammas. */
void polynomial_add_product(polynomial *sum, const polynomial *f, const polynomial *g) {
  for (size_t i = 0; i < DEGREE; i += 2) {
    uint32_t gamma = i % 4 == 0 ? ZETAS[64 + i / 4] : Q - ZETAS[64 + i / 4];
    uint32_t a0 = f->at[i], a1 = f->at[i + 1], b0 = g->at[i], b1 = g->at[i + 1];
    sum->at[i] = mod_q(sum->at[i] + a0 * b0 + mod_q(a1 * b1) * gamma);
    sum->at[i + 1] = mod_q(sum->at[i + 1] + a0 * b1 + a1 * b0);
  }
}

void polynomial_encode(uint8_t *out, const polynomial *f, unsigned bits) {
  uint32_t pending = 0;
  for (unsigned i = 0, count = 0; i < DEGREE; i++) {
    uint32_t value = f->at[i];
    if (bits < 12) value = over_q((value << bits) + Q / 2) & ((1u << bits) - 1);
    pending |= value << count;
    for (count += bits; count >= 8; count -= 8, pending >>= 8) *out++ = (uint8_t)pending;
  }
}

void polynomial_decode(polynomial *f, const uint8_t *in, unsigned bits) {
  uint32_t pending = 0;
  for (unsigned i = 0, count = 0; i < DEGREE; i++, count -= bits, pending >>= bits) {
    for (; count < bits; count += 8) pending |= (uint32_t)*in++ << count;
    /* A compiler that saw a one-bit value here would choose between its two results by a branch. */
    uint32_t value = barrier32(pending & ((1u << bits) - 1));
    f->at[i] = bits < 12 ? (uint16_t)((value * Q + (1u << (bits - 1))) >> bits) : mod_q(value);
  }
}
