/* Poly1305 with one running sum in each 64-bit element. With n elements, each takes every nth block
 * and steps by r^n; at the end they are weighted by r^n down to r and added up.
 *
 * The including file supplies the arithmetic: the types `numbers`, `multiplier` and `products`,
 * the functions called below, and MIN_VECTOR_BLOCKS. */
#pragma once

enum { ELEMENTS = 2 * LANES, GROUP_BYTES = 16 * ELEMENTS };

/* GCC would clear `(numbers){0}` in memory, with a string instruction. */
VECTOR_INLINE numbers zero(void) { return from_words(vec_splat64(0), vec_splat64(0), vec_splat64(0)); }

VECTOR_INLINE numbers multiply(numbers a, numbers b) {
  multiplier by = as_multiplier(b);
  return carry(multiply_add(as_products(zero()), a, &by));
}

/* Zipping two vectors of blocks leaves block e / 2 + e % 2 * LANES in element e. This marks the
 * elements whose block is followed by a count of blocks that has `bit` set. */
VECTOR_INLINE vec elements_followed_by(unsigned bit) {
  uint64_t marks[ELEMENTS];
  UNROLL for (unsigned e = 0; e < ELEMENTS; e++)
    marks[e] = (ELEMENTS - 1 - (e / 2 + e % 2 * LANES)) & bit ? UINT64_MAX : 0;
  return vec_load(marks);
}

VECTOR_INLINE numbers load_group(const uint8_t *in) {
  vec first = vec_load(in), second = vec_load(in + GROUP_BYTES / 2);
  return from_words(vec_zip_low64(first, second), vec_zip_high64(first, second), vec_splat64(1));
}

VECTOR_INLINE void add_groups(poly1305_sum *sum, const uint8_t *in, size_t groups) {
  numbers power = from_words(vec_splat64(sum->r[0]), vec_splat64(sum->r[1]), vec_splat64(0)), weights = power;
  UNROLL for (unsigned bit = 1; bit < ELEMENTS; bit *= 2) {
    weights = choose(elements_followed_by(bit), multiply(weights, power), weights);
    power = multiply(power, power);
  }
  multiplier one_step = as_multiplier(power), two_steps = as_multiplier(multiply(power, power));

  numbers h = from_words(first_element(sum->h[0]), first_element(sum->h[1]), first_element(sum->h[2]));
  h = add(h, load_group(in));
  in += GROUP_BYTES, groups--;

  /* Two groups share one carry, and only half of the products wait for h. */
  for (; groups >= 2; groups -= 2, in += 2 * GROUP_BYTES) {
    products fresh = multiply_add(as_products(load_group(in + GROUP_BYTES)), load_group(in), &one_step);
    h = carry(multiply_add(fresh, h, &two_steps));
  }
  if (groups > 0) h = carry(multiply_add(as_products(load_group(in)), h, &one_step));
  add_up_elements(sum->h, multiply(h, weights));
}

VECTOR_INLINE void poly1305_by_lanes(poly1305_sum *sum, const uint8_t *in, size_t blocks) {
  size_t groups = blocks < MIN_VECTOR_BLOCKS ? 0 : blocks / ELEMENTS;
  if (groups > 0) add_groups(sum, in, groups);
  poly1305_portable(sum, in + groups * GROUP_BYTES, blocks - groups * ELEMENTS);
}
