/* Poly1305's padding and final reduction (RFC 8439, 2.5). p is 2^130 - 5. */
#include "core/poly1305.h"
#include "core/secret.h"

FITS_STATE(poly1305_state);

/* Absorbs the whole blocks, and returns the length of the rest, which it copies into `last`. */
static size_t absorb_whole_blocks(poly1305_state *state, const job *job, uint8_t last[16], const uint8_t *in,
                                  size_t length) {
  size_t rest = length % 16;
  if (length >= 16) kernels_of(job)->poly1305(&state->sum, in, length / 16);
  for (size_t i = 0; i < rest; i++) last[i] = in[length - rest + i];
  return rest;
}

void poly1305_absorb_padded(poly1305_state *state, const job *job, const uint8_t *in, size_t length) {
  uint8_t last[16] = {0};
  if (absorb_whole_blocks(state, job, last, in, length) > 0) poly1305_portable(&state->sum, last, 1);
}

/* Adds `addend` to `*word` and returns the carry, without a comparison that could become a branch. */
INLINE uint64_t add_carrying(uint64_t *word, uint64_t addend) {
  uint64_t before = *word;
  *word += addend;
  return ((before & addend) | ((before | addend) & ~*word)) >> 63;
}

INLINE void add_small(uint64_t h[3], uint64_t addend) { h[2] += add_carrying(&h[1], add_carrying(&h[0], addend)); }

/* Leaves h below 2^130 + 10. */
INLINE void fold_top_bits(uint64_t h[3]) {
  uint64_t excess = h[2] >> 2;
  h[2] &= 3;
  add_small(h, 5 * excess);
}

void poly1305_absorb_message(poly1305_state *state, const job *job, const uint8_t *in, size_t length) {
  uint8_t last[16] = {0};
  size_t rest = absorb_whole_blocks(state, job, last, in, length);
  if (rest == 0) return;
  last[rest] = 1;

  /* A partial block has no 2^128 bit, and the kernel adds one. Adding p - 2^128, which is
   * 2 * 2^128 + (2^128 - 5), cancels it and keeps h[2] below 8. */
  uint64_t *h = state->sum.h;
  fold_top_bits(h);
  uint64_t carry = add_carrying(&h[1], add_carrying(&h[0], UINT64_MAX - 4));
  h[2] += 2 + carry + add_carrying(&h[1], UINT64_MAX);
  poly1305_portable(&state->sum, last, 1);
}

void poly1305_finish(const poly1305_state *state, uint8_t tag[TAG_BYTES]) {
  uint64_t h[3] = {state->sum.h[0], state->sum.h[1], state->sum.h[2]};
  fold_top_bits(h);

  /* h < 2p now. It is p or more exactly when h + 5 reaches 2^130, and then h - p = h + 5 mod 2^128. */
  uint64_t trial[3] = {h[0], h[1], h[2]};
  add_small(trial, 5);
  add_small(h, 5 & mask32((uint32_t)(trial[2] >> 2)));

  uint64_t carry = add_carrying(&h[0], state->s[0]);
  store64(tag, h[0]);
  store64(tag + 8, h[1] + state->s[1] + carry);
}

static void set_key(const job *job) { poly1305_init(job->state, job->request->key); }

static void absorb(const job *job, const uint8_t *in, size_t length) {
  poly1305_absorb_message(job->state, job, in, length);
}

static void tag(const job *job, uint8_t out[TAG_BYTES]) { poly1305_finish(job->state, out); }

const algorithm poly1305_algorithm = {.set_key = set_key, .absorb = absorb, .tag = tag};
