/* X25519's clamping and encodings (RFC 7748, 5). */
#include "core/algorithm.h"
#include "core/secret.h"

#define LIMB_MASK ((UINT64_C(1) << 51) - 1)

/* Drops the top bit, and accepts a value of p or more, as the RFC asks. */
static void decode(field25519 limbs, const uint8_t bytes[32]) {
  for (int i = 0; i < 5; i++) {
    size_t start = smaller(51 * (size_t)i / 8, 24);
    limbs[i] = load64(bytes + start) >> (51 * (size_t)i - 8 * start) & LIMB_MASK;
  }
}

/* Takes a value below 2p. It is p or more exactly when adding 19 carries into bit 255. */
static void encode(uint8_t bytes[32], field25519 limbs) {
  uint64_t carry = 19;
  for (int i = 0; i < 5; i++) carry = (limbs[i] + carry) >> 51;
  carry = 19 * barrier32((uint32_t)carry);
  for (int i = 0; i < 5; i++) {
    carry += limbs[i];
    limbs[i] = carry & LIMB_MASK;
    carry >>= 51;
  }
  for (int i = 0; i < 4; i++) store64(bytes + 8 * i, limbs[i] >> 13 * i | limbs[i + 1] << (51 - 13 * i));
}

/* Multiplies a point by the request's key. A point of low order, which gives all zeros, is rejected. */
static status multiply(const job *job, uint8_t *out, const uint8_t *in) {
  if (!has_lengths(job, 32, 32) || job->request->key_length != 32) return STATUS_REFUSED;
  uint8_t scalar[32];
  copy_bytes(scalar, job->request->key, sizeof scalar);
  scalar[0] &= 248;
  scalar[31] = (scalar[31] & 127) | 64;

  field25519 u, x, z;
  decode(u, in);
  kernels_of(job)->x25519_ladder(x, z, scalar, u);
  x25519_divide_portable(x, z);
  encode(out, x);
  return status_of(1 ^ is_zero64(load64(out) | load64(out + 8) | load64(out + 16) | load64(out + 24)));
}

const algorithm x25519_algorithm = {.perform = multiply};
