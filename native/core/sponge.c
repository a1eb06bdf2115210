/* SHA-3 and SHAKE, which buffer. The variant is the sponge's shape. */
#include "core/sponge.h"

FITS_STATE(sponge);

static void permute(sponge *sponge, const job *job) {
  kernels_of(job)->keccak(sponge->words, (const uint8_t *)sponge, 1, 0);
  sponge->used = 0;
}

void sponge_absorb(sponge *sponge, const job *job, uint32_t shape, const uint8_t *in, size_t length) {
  size_t rate = rate_of(shape);
  for (size_t taken; length > 0; in += taken, length -= taken) {
    size_t used = sponge->used % rate;
    if (used == 0 && length >= rate) {
      taken = length - length % rate;
      kernels_of(job)->keccak(sponge->words, in, length / rate, rate);
      continue;
    }
    uint8_t *bytes = (uint8_t *)sponge->words + used;
    taken = smaller(length, rate - used);
    xor_bytes(bytes, bytes, in, taken);
    sponge->used = (uint32_t)(used + taken);
    if (sponge->used == rate) permute(sponge, job);
  }
}

void sponge_squeeze(sponge *sponge, const job *job, uint32_t shape, uint8_t *out, size_t length) {
  size_t rate = rate_of(shape);
  uint8_t *bytes = (uint8_t *)sponge->words;
  if (!sponge->squeezing) {
    bytes[sponge->used % rate] ^= (uint8_t)(shape >> 8);
    bytes[rate - 1] ^= 0x80;
    sponge->used = (uint32_t)rate;
    sponge->squeezing = 1;
  }
  for (size_t taken; length > 0; out += taken, length -= taken) {
    if (sponge->used >= rate) permute(sponge, job);
    taken = smaller(length, rate - sponge->used);
    copy_bytes(out, bytes + sponge->used, taken);
    sponge->used += (uint32_t)taken;
  }
}

static void start(const job *job) { zero_bytes(job->state, sizeof(sponge)); }

static void absorb(const job *job, const uint8_t *in, size_t length) {
  sponge_absorb(job->state, job, job->request->variant, in, length);
}

static void squeeze(const job *job, uint8_t *out, size_t length) {
  sponge_squeeze(job->state, job, job->request->variant, out, length);
}

#define SPONGE {.kept_bytes = sizeof(sponge), .start = start, .absorb = absorb, .squeeze = squeeze}

const algorithm sponge_algorithm = SPONGE;

/* The same in ML-KEM's wasm module, which holds Keccak anyway. So a bundle with age needs no second copy. */
const algorithm ml_kem_sponge_algorithm = SPONGE;
