/* What a backend may supply. A kernel takes whole blocks at any alignment, in place or apart, and
 * need not wipe its locals: the binding wipes the stack. */
#pragma once

#include "core/bytes.h"

/* XORs 64-byte blocks of keystream. Word 12 of `input` counts them and does not wrap within a call. */
typedef void chacha_kernel(const uint32_t input[16], unsigned rounds, uint8_t *out, const uint8_t *in, size_t blocks);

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
  chacha_kernel *chacha;
  poly1305_kernel *poly1305;
  aes_sub_word_kernel *aes_sub_word;
  aes_ctr_kernel *aes_ctr;
  aes_cbc_kernel *aes_cbc_encrypt, *aes_cbc_decrypt;
  aes_gcm_kernel *aes_gcm; /* optional */
  ghash_kernel *ghash;
  snow_v_kernel *snow_v;
} kernels;

extern const kernels linked_kernels;

chacha_kernel chacha_portable, chacha_simd128, chacha_avx2, chacha_avx512, chacha_neon;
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

/* Kernels that no backend improves on. */
void hchacha20_portable(uint32_t subkey[8], const uint32_t input[16]);
void sha512_portable(uint64_t hash[8], const uint8_t *in, size_t blocks);
