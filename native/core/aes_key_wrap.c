/* AES key wrap (RFC 3394), and for a variant of 1 its padded form (RFC 5649). Both chain a check value through the
 * data's semiblocks of 8 bytes, in six passes. An encrypt step takes one piece of one pass. A decrypt step undoes that,
 * so the pieces of a pass come last first. To unwrap, the wrapped check value is the request's nonce. */
#include "core/aes.h"

enum { SEMIBLOCK_BYTES = 8, PASSES = 6 };

typedef struct {
  aes_key key;
  uint64_t check; /* as a big-endian number */
  uint64_t turns_taken;
} state;

FITS_STATE(state);

INLINE bool is_padded(const job *job) { return job->request->variant == 1; }

/* The padded form adds the data's length. */
INLINE uint64_t first_check(const job *job) { return is_padded(job) ? 0xa65959a600000000 : 0xa6a6a6a6a6a6a6a6; }

INLINE uint64_t semiblocks(const job *job) { return (job->request->message_length + 7) / SEMIBLOCK_BYTES; }

/* A lone semiblock takes one turn, which adds no number. */
INLINE uint64_t number_of(const job *job, uint64_t turn) { return semiblocks(job) == 1 ? 0 : turn; }

static void start(const job *job) {
  state *state = job->state;
  const request *request = job->request;
  uint64_t wrapping = first_check(job) | (is_padded(job) ? request->message_length : 0);
  state->check = request->nonce_length > 0 ? load64_be(request->nonce) : wrapping;
  state->turns_taken = 0;
}

/* A block is written whole, because a kernel would have to wait to read one that was written in halves. */
typedef uint64_t halves __attribute__((vector_size(16)));

/* Returns the new check value. */
INLINE uint64_t take_turn(aes_cbc_kernel *cipher, const aes_key *key, uint64_t check, uint8_t *out, const uint8_t *in) {
  halves block = {__builtin_bswap64(check), load64(in)}, chain = {0};
  cipher(key, (uint8_t *)&chain, (uint8_t *)&block, (const uint8_t *)&block, 1);
  store64(out, block[1]);
  return __builtin_bswap64(block[0]);
}

static void wrap(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  state *state = job->state;
  for (size_t at = 0; length - at >= SEMIBLOCK_BYTES; at += SEMIBLOCK_BYTES) {
    state->check = take_turn(kernels_of(job)->aes_cbc_encrypt, &state->key, state->check, out + at, in + at) ^
                   number_of(job, ++state->turns_taken);
  }
}

static void unwrap(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  state *state = job->state;
  for (size_t at = length; at >= SEMIBLOCK_BYTES;) {
    at -= SEMIBLOCK_BYTES;
    uint64_t check = state->check ^ number_of(job, PASSES * semiblocks(job) - state->turns_taken++);
    state->check = take_turn(kernels_of(job)->aes_cbc_decrypt, &state->key, check, out + at, in + at);
  }
}

static void tag(const job *job, uint8_t *out) { store64_be(out, ((state *)job->state)->check); }

/* After unwrapping, takes the last semiblock, and answers with the length of its padding. Every check is made. */
static status verify(const job *job, uint8_t *out, const uint8_t *last) {
  (void)out;
  if (!has_lengths(job, SEMIBLOCK_BYTES, 0)) return STATUS_REFUSED;
  uint64_t rest = ((state *)job->state)->check ^ first_check(job);
  /* In the padded form, the rest must be a length of 32 bits that leaves 0 to 7 bytes. */
  uint64_t padding = is_padded(job) ? job->request->message_length - rest : 0;
  uint64_t faults = is_padded(job) ? rest >> 32 | padding >> 3 : rest;
  for (uint32_t i = 0; i < SEMIBLOCK_BYTES; i++) {
    faults |= mask32((barrier32(i) - (uint32_t)padding) >> 31) & last[SEMIBLOCK_BYTES - 1 - i];
  }
  job->request->padding_length = (uint32_t)padding;
  return status_of(is_zero64(faults));
}

const algorithm aes_key_wrap_algorithm = {
    .set_key = aes_set_key,
    .start = start,
    .encrypt = wrap,
    .decrypt = unwrap,
    .tag = tag,
    .perform = verify,
};
