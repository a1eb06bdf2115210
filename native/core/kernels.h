/* What a backend may supply. A kernel takes whole blocks at any alignment, in place or apart, and
 * need not wipe its locals: the binding wipes the stack. */
#pragma once

#include "core/bytes.h"

/* XORs 64-byte blocks of keystream. Word 12 of ChaCha's `input`, or 8 of Salsa20's, counts them and
 * does not wrap within a call. */
typedef void counted_kernel(const uint32_t input[16], unsigned rounds, uint8_t *out, const uint8_t *in, size_t blocks);

/* Little-endian 64-bit words. Between calls h is reduced only so far that h[2] < 8. */
typedef struct {
  uint64_t r[2];
  uint64_t h[3];
} poly1305_sum;

/* Adds full 16-byte blocks, each with its 2^128 bit. */
typedef void poly1305_kernel(poly1305_sum *, const uint8_t *in, size_t blocks);

typedef struct {
  uint8_t round_keys[15][16];
  uint64_t rounds;
} aes_key;

/* The key came back from JavaScript, so its count is bounded again. */
INLINE unsigned aes_rounds(const aes_key *key) { return key->rounds == 10 ? 10 : key->rounds == 12 ? 12 : 14; }

/* The S-box on each byte, for the key schedule. */
typedef uint32_t aes_sub_word_kernel(uint32_t word);

/* XORs 64-byte blocks of keystream. The counter's last word is big-endian and does not wrap within a call. */
typedef void aes_ctr_kernel(const aes_key *, const uint8_t counter[16], uint8_t *out, const uint8_t *in, size_t blocks);

/* Takes 16-byte blocks, and leaves the last one of ciphertext in `chain`. */
typedef void aes_cbc_kernel(const aes_key *, uint8_t chain[16], uint8_t *out, const uint8_t *in, size_t blocks);

/* GHASH in POLYVAL's form (RFC 8452, appendix A), which needs no bit reversal: a block is read as a
 * big-endian number, the key is multiplied by x, and a product is a * b / x^128. Low words first. */
typedef struct {
  uint64_t key[2];
  uint64_t sum[2];
} ghash_sum;

/* Takes 16-byte blocks. */
typedef void ghash_kernel(ghash_sum *, const uint8_t *in, size_t blocks);

/* aes_ctr_kernel, and GHASH of the ciphertext, in one pass. */
typedef void aes_gcm_kernel(const aes_key *, const uint8_t counter[16], ghash_sum *, uint8_t *out, const uint8_t *in,
                            size_t blocks, bool decrypting);

/* `low` is cells 0 to 7 of the registers A and B, and `high` cells 8 to 15. */
typedef struct {
  uint16_t low[2][8], high[2][8];
  uint32_t r1[4], r2[4], r3[4];
} snow_v_state;

/* XORs 16 bytes of keystream for each step. With no `out` the steps are those of the set-up, whose
 * output goes back into A. */
typedef void snow_v_kernel(snow_v_state *, uint8_t *out, const uint8_t *in, size_t steps);

typedef struct {
  uint32_t cells[10], r1, r2;
} sosemanuk_state;

/* XORs 64-byte blocks of keystream. */
typedef void sosemanuk_kernel(sosemanuk_state *, uint8_t *out, const uint8_t *in, size_t blocks);

enum { KECCAK_MAX_RATE = 168, KECCAK_SLOT_BYTES = 2048 };
extern const uint64_t KECCAK_ROUND_CONSTANTS[24];

/* For each block, XORs in `rate` bytes, which may be none, and permutes. A batch kernel takes several
 * states with their words interleaved, and inputs that are KECCAK_SLOT_BYTES apart. */
typedef void keccak_kernel(uint64_t *states, const uint8_t *in, size_t blocks, size_t rate);

/* A number modulo 2^255 - 19 in limbs of 51 bits, each of which may be a little over. */
typedef uint64_t field25519[5];

/* Leaves the multiple of u as x / z. The scalar is clamped, so no swap is due after its last bit. */
typedef void x25519_ladder_kernel(field25519 x, field25519 z, const uint8_t scalar[32], const field25519 u);

/* 1 if the ladder swaps its points before bit t. Secret. */
INLINE uint32_t ladder_swap(const uint8_t scalar[32], int t) {
  return (scalar[t / 8] >> t % 8 ^ scalar[(t + 1) / 8] >> (t + 1) % 8) & 1;
}

typedef struct {
  counted_kernel *chacha, *salsa;
  poly1305_kernel *poly1305;
  aes_sub_word_kernel *aes_sub_word;
  aes_ctr_kernel *aes_ctr;
  aes_cbc_kernel *aes_cbc_encrypt, *aes_cbc_decrypt;
  aes_gcm_kernel *aes_gcm; /* optional */
  ghash_kernel *ghash;
  snow_v_kernel *snow_v;
  sosemanuk_kernel *sosemanuk;
  keccak_kernel *keccak, *keccak_batch;
  size_t keccak_batch_width;
  x25519_ladder_kernel *x25519_ladder;
} kernels;

extern const kernels linked_kernels;

counted_kernel chacha_portable, chacha_simd128, chacha_avx2, chacha_avx512, chacha_neon;
poly1305_kernel poly1305_portable, poly1305_simd128, poly1305_avx2, poly1305_avx512, poly1305_neon;
aes_sub_word_kernel aes_sub_word_portable, aes_sub_word_aesni, aes_sub_word_armv8;
aes_ctr_kernel aes_ctr_portable, aes_ctr_simd128, aes_ctr_neon, aes_ctr_armv8, aes_ctr_aesni, aes_ctr_vaes256,
    aes_ctr_vaes512;
aes_cbc_kernel aes_cbc_encrypt_portable, aes_cbc_encrypt_simd128, aes_cbc_encrypt_neon, aes_cbc_encrypt_armv8,
    aes_cbc_encrypt_aesni;
aes_cbc_kernel aes_cbc_decrypt_portable, aes_cbc_decrypt_simd128, aes_cbc_decrypt_neon, aes_cbc_decrypt_armv8,
    aes_cbc_decrypt_aesni, aes_cbc_decrypt_vaes256, aes_cbc_decrypt_vaes512;
aes_gcm_kernel aes_gcm_armv8, aes_gcm_aesni, aes_gcm_vaes256, aes_gcm_vaes512;
ghash_kernel ghash_portable, ghash_simd128, ghash_neon, ghash_armv8, ghash_aesni, ghash_vaes256, ghash_vaes512;
snow_v_kernel snow_v_portable, snow_v_simd128, snow_v_neon, snow_v_armv8, snow_v_avx2, snow_v_avx512;
counted_kernel salsa_portable, salsa_simd128, salsa_avx2, salsa_avx512, salsa_neon;
sosemanuk_kernel sosemanuk_portable, sosemanuk_simd128, sosemanuk_avx2, sosemanuk_avx512, sosemanuk_neon;
keccak_kernel keccak_portable, keccak_bmi, keccak_wasm, keccak_avx512, keccak_x2_simd128, keccak_x2_neon,
    keccak_x4_avx2, keccak_x8_avx512;
x25519_ladder_kernel x25519_ladder_portable, x25519_ladder_neon, x25519_ladder_avx2, x25519_ladder_ifma;

#define PORTABLE_KERNELS                                                                                               \
  {                                                                                                                    \
      .chacha = chacha_portable,                                                                                       \
      .poly1305 = poly1305_portable,                                                                                   \
      .aes_sub_word = aes_sub_word_portable,                                                                           \
      .aes_ctr = aes_ctr_portable,                                                                                     \
      .aes_cbc_encrypt = aes_cbc_encrypt_portable,                                                                     \
      .aes_cbc_decrypt = aes_cbc_decrypt_portable,                                                                     \
      .ghash = ghash_portable,                                                                                         \
      .snow_v = snow_v_portable,                                                                                       \
      .salsa = salsa_portable,                                                                                         \
      .sosemanuk = sosemanuk_portable,                                                                                 \
      .keccak = keccak_portable,                                                                                       \
      .keccak_batch = keccak_portable,                                                                                 \
      .keccak_batch_width = 1,                                                                                         \
      .x25519_ladder = x25519_ladder_portable,                                                                         \
  }

/* Kernels that no backend improves on. */
void hsalsa20_portable(uint32_t subkey[8], const uint32_t input[16]);
void sosemanuk_set_up_portable(sosemanuk_state *, const uint8_t padded_key[32], const uint8_t nonce[16]);
void x25519_divide_portable(field25519 x, const field25519 z);
void hchacha20_portable(uint32_t subkey[8], const uint32_t input[16]);
void sha512_portable(uint64_t hash[8], const uint8_t *in, size_t blocks);
void sha256_portable(uint32_t hash[8], const uint8_t *in, size_t blocks);
void block_mix_portable(uint8_t *restrict out, const uint8_t *restrict in, size_t r);
