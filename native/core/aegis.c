/* AEGIS-128L and AEGIS-256 (RFC 10032), with tags of 16 or 32 bytes: their set-up, last partial step and tag. */
#include "core/packets.h"

typedef struct {
  uint8_t key[32];
  aegis_state cipher, before_text;
  uint64_t aad_length, text_length;
} state;

FITS_STATE(state);

/* The Fibonacci numbers modulo 256. */
static const uint8_t C0[16] = {0x00, 0x01, 0x01, 0x02, 0x03, 0x05, 0x08, 0x0d,
                               0x15, 0x22, 0x37, 0x59, 0x90, 0xe9, 0x79, 0x62};
static const uint8_t C1[16] = {0xdb, 0x3d, 0x18, 0x55, 0x6d, 0xc2, 0x2f, 0xf1,
                               0x20, 0x11, 0x31, 0x42, 0x73, 0xb5, 0x28, 0xdd};

/* The request's variant is the key's length in bytes: 16 for AEGIS-128L, and 32 for AEGIS-256. So is a nonce's. */
INLINE bool is_256(const job *job) { return job->request->variant == 32; }

INLINE size_t step_bytes(const job *job) { return is_256(job) ? 16 : 32; }

/* A block is written whole, because a kernel would have to wait to read one that was written in parts. */
typedef uint8_t block __attribute__((vector_size(16), aligned(1), may_alias));

INLINE block block_at(const void *bytes) { return *(const block *)bytes; }

static void take_steps(const job *job, aegis_state *cipher, aegis_action action, uint8_t *out, const void *in,
                       size_t length) {
  if (is_256(job)) {
    kernels_of(job)->aegis256(cipher, action, out, in, length / 16);
  } else {
    kernels_of(job)->aegis128l(cipher, action, out, in, length / 32);
  }
}

static void set_key(const job *job) { copy_bytes(((state *)job->state)->key, job->request->key, 32); }

static void start(const job *job) {
  state *state = job->state;
  block *s = (block *)state->cipher.blocks, input[20];
  block k = block_at(state->key), n = block_at(job->request->nonce), c0 = block_at(C0), c1 = block_at(C1);
  if (is_256(job)) {
    block k1 = block_at(state->key + 16), n1 = block_at(job->request->nonce + 16);
    s[0] = k ^ n, s[1] = k1 ^ n1, s[2] = c1, s[3] = c0, s[4] = k ^ c0, s[5] = k1 ^ c1;
    for (int i = 0; i < 16; i += 4) input[i] = k, input[i + 1] = k1, input[i + 2] = k ^ n, input[i + 3] = k1 ^ n1;
  } else {
    s[0] = s[4] = k ^ n, s[1] = s[3] = c1, s[2] = c0, s[5] = s[7] = k ^ c0, s[6] = k ^ c1;
    for (int i = 0; i < 20; i += 2) input[i] = n, input[i + 1] = k;
  }
  take_steps(job, &state->cipher, AEGIS_ABSORB, NULL, input, is_256(job) ? 16 * 16 : 10 * 32);
  state->aad_length = state->text_length = 0;
}

/* A last partial step updates the state with its plaintext and then zeros, in decryption too. */
static void convert(const job *job, aegis_action action, uint8_t *out, const uint8_t *in, size_t length) {
  aegis_state *cipher = &((state *)job->state)->cipher;
  size_t rest = length & (step_bytes(job) - 1), whole = length - rest;
  if (whole > 0) take_steps(job, cipher, action, out, in, whole);
  if (rest == 0) return;

  uint8_t last[32] = {0};
  xor_bytes(last, last, in + whole, rest);
  if (action == AEGIS_DECRYPT) {
    aegis_state copy = *cipher;
    take_steps(job, &copy, AEGIS_DECRYPT, last, last, step_bytes(job));
    zero_bytes(last + rest, sizeof last - rest);
  }
  take_steps(job, cipher, action == AEGIS_ENCRYPT ? AEGIS_ENCRYPT : AEGIS_ABSORB, last, last, step_bytes(job));
  if (action != AEGIS_ABSORB) copy_bytes(out + whole, last, rest);
}

static void absorb_aad(const job *job, const uint8_t *in, size_t length) {
  ((state *)job->state)->aad_length += length;
  convert(job, AEGIS_ABSORB, NULL, in, length);
}

static void encrypt(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  ((state *)job->state)->text_length += length;
  convert(job, AEGIS_ENCRYPT, out, in, length);
}

static void decrypt(const job *job, uint8_t *out, const uint8_t *in, size_t length) {
  state *state = job->state;
  if (state->text_length == 0) state->before_text = state->cipher;
  state->text_length += length;
  convert(job, AEGIS_DECRYPT, out, in, length);
}

/* After a decryption, goes back to the start of its text, so that encrypting the result gives the input again.
 * Absorbing the associated data anew would not do: the decryption may have overwritten it. */
static void rewind_text(const job *job) {
  state *state = job->state;
  state->cipher = state->before_text, state->text_length = 0;
}

/* Takes the last seven steps, and returns the state's blocks. */
static const block *finish(const job *job) {
  typedef uint64_t lengths __attribute__((vector_size(16)));
  state *state = job->state;
  const block *s = (const block *)state->cipher.blocks;
  block input[14], t = s[is_256(job) ? 3 : 2] ^ (block)(lengths){8 * state->aad_length, 8 * state->text_length};
  for (int i = 0; i < 14; i++) input[i] = t;
  take_steps(job, &state->cipher, AEGIS_ABSORB, NULL, input, 7 * step_bytes(job));
  return s;
}

static void xor_blocks(uint8_t out[16], const block *s, int count) {
  block sum = s[0];
  for (int i = 1; i < count; i++) sum ^= s[i];
  *(block *)out = sum;
}

static void tag(const job *job, uint8_t *out) {
  const block *s = finish(job);
  int half = is_256(job) ? 3 : 4;
  if (job->request->tag_length == 32) {
    xor_blocks(out, s, half), xor_blocks(out + 16, s + half, half);
  } else {
    xor_blocks(out, s, is_256(job) ? 6 : 7);
  }
}

const algorithm aegis_algorithm = {
    .kept_bytes = offsetof(state, cipher),
    .set_key = set_key,
    .start = start,
    .seek = rewind_text,
    .absorb = absorb_aad,
    .encrypt = encrypt,
    .decrypt = decrypt,
    .tag = tag,
    .each_chunk = run_chunks,
};

/* One state fills the registers, so packets go one by one. */
static status convert_packets(const job *job, uint8_t *out, const uint8_t *in) {
  return convert_one_by_one(&aegis_algorithm, is_256(job) ? 32 : 16, job, out, in);
}

const algorithm aegis_packets_algorithm = {.each_entry = convert_packets};
