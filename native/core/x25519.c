/* X25519's clamping and encodings (RFC 7748, 5). It "encrypts" a point with the secret key, and its tag
 * is all zeros exactly when the result is. */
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

static void multiply(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  if (length != 32) return;
  uint8_t scalar[32];
  copy_bytes(scalar, job->request->key, sizeof scalar);
  scalar[0] &= 248;
  scalar[31] = (scalar[31] & 127) | 64;

  field25519 u, x, z;
  decode(u, in);
  kernels_of(job)->x25519_ladder(x, z, scalar, u);
  x25519_divide_portable(x, z);
  encode(out, x);
  copy_bytes(job->state, out, 32);
}

static void tag(const job *job, uint8_t out[TAG_BYTES]) {
  const uint8_t *result = job->state;
  for (int i = 0; i < TAG_BYTES; i++) out[i] = result[i] | result[TAG_BYTES + i];
}

const algorithm x25519_algorithm = {.encrypt = multiply, .tag = tag};
