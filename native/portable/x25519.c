/* The Montgomery ladder of RFC 7748, 5, and the division that follows any backend's ladder. */
#include "core/secret.h"
#include "portable/field25519.h"

static __attribute__((noinline)) void multiply(element *product, const element *a, const element *b) {
  field_multiply_inline(product, a, b);
}

static __attribute__((noinline)) void square(element *result, const element *a) { field_square_inline(result, a); }

INLINE void swap_if(limb mask, element *a, element *b) {
  UNROLL for (int i = 0; i < FIELD_LIMBS; i++) {
    limb difference = mask & (a->limbs[i] ^ b->limbs[i]);
    a->limbs[i] ^= difference, b->limbs[i] ^= difference;
  }
}

void x25519_ladder_portable(field25519 x, field25519 z, const uint8_t scalar[32], const field25519 u) {
  element x1 = field_from_wide(u), x2 = {{1}}, z2 = {{0}}, x3 = x1, z3 = {{1}}, a, b, c, d;
  for (int t = 254; t >= 0; t--) {
    limb swap = (limb)mask64(ladder_swap(scalar, t));
    field_add(&a, &x2, &z2), field_subtract(&b, &x2, &z2);
    field_add(&c, &x3, &z3), field_subtract(&d, &x3, &z3);
    swap_if(swap, &a, &c), swap_if(swap, &b, &d);

    multiply(&d, &d, &a), multiply(&c, &c, &b);
    square(&a, &a), square(&b, &b);
    field_add(&x3, &d, &c), field_subtract(&z3, &d, &c);
    field_subtract(&c, &a, &b);
    field_scale_add(&d, &c, 121665, &a);
    square(&z3, &z3), square(&x3, &x3);
    multiply(&x2, &a, &b), multiply(&z2, &c, &d), multiply(&z3, &z3, &x1);
  }
  field_to_wide(x, &x2), field_to_wide(z, &z2);
}

/* result = a^(2^count) * b */
static __attribute__((noinline)) void shift_in(element *result, const element *a, int count, const element *b) {
  element power = *a;
  while (count-- > 0) field_square_inline(&power, &power);
  multiply(result, &power, b);
}

/* 1/z is z^(p - 2), and p - 2 is 250 ones, then 01011. `ones[n]` is z to the power of n ones. */
void x25519_divide_portable(field25519 x, const field25519 z) {
  element base = field_from_wide(z), numerator = field_from_wide(x), z2, z9, z11, ones5, ones10, ones50, power;
  square(&z2, &base);
  shift_in(&z9, &z2, 2, &base);
  multiply(&z11, &z9, &z2);
  shift_in(&ones5, &z11, 1, &z9);
  shift_in(&ones10, &ones5, 5, &ones5);
  shift_in(&power, &ones10, 10, &ones10);
  shift_in(&power, &power, 20, &power);
  shift_in(&ones50, &power, 10, &ones10);
  shift_in(&power, &ones50, 50, &ones50);
  shift_in(&power, &power, 100, &power);
  shift_in(&power, &power, 50, &ones50);
  shift_in(&power, &power, 5, &z11);
  multiply(&power, &power, &numerator);
  field_to_wide(x, &power);
}
