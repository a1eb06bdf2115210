#pragma once

#include "kernels/ghash.h"

typedef struct {
  uint8_t round_keys[15][16];
  uint64_t rounds;
} aes_key;

/* The key came back from JavaScript, so its count is bounded again. */
INLINE unsigned aes_rounds(const aes_key *key) { return key->rounds == 10 ? 10 : key->rounds == 12 ? 12 : 14; }

/* The S-box on each byte, for the key schedule. */
typedef uint32_t aes_sub_word_kernel(uint32_t word);

/* XORs 64-byte blocks of keystream. The counter is a number in the given order, and may be secret. Its low 32 bits
 * count, and wrap with no carry. */
typedef void aes_ctr_kernel(const aes_key *, const uint8_t counter[16], block_order, uint8_t *out, const uint8_t *in,
                            size_t blocks);

/* Takes 16-byte blocks, and leaves the last one of ciphertext in `chain`. In encryption `out` may be null, which is
 * CBC-MAC. */
typedef void aes_cbc_kernel(const aes_key *, uint8_t chain[16], uint8_t *out, const uint8_t *in, size_t blocks);

/* aes_ctr_kernel, in the hash's order, and the hash of its input or of its output, in one pass. */
typedef void aes_gcm_kernel(const aes_key *, const uint8_t counter[16], ghash_sum *, uint8_t *out, const uint8_t *in,
                            size_t blocks, bool hashes_input);

typedef struct {
  uint8_t counter[16];
  uint8_t *bytes;
  size_t length;
} aes_span;

/* XORs keystream into each span in place, and may go on to the next multiple of 64 bytes. */
typedef void aes_ctr_spans_kernel(const aes_key *, const aes_span *, size_t count);

aes_ctr_spans_kernel aes_ctr_spans_armv8, aes_ctr_spans_aesni, aes_ctr_spans_vaes256, aes_ctr_spans_vaes512;
aes_sub_word_kernel aes_sub_word_portable, aes_sub_word_simd128, aes_sub_word_neon, aes_sub_word_aesni,
    aes_sub_word_armv8;
aes_ctr_kernel aes_ctr_portable, aes_ctr_simd128, aes_ctr_neon, aes_ctr_armv8, aes_ctr_aesni, aes_ctr_vaes256,
    aes_ctr_vaes512;
aes_cbc_kernel aes_cbc_encrypt_portable, aes_cbc_encrypt_simd128, aes_cbc_encrypt_neon, aes_cbc_encrypt_armv8,
    aes_cbc_encrypt_aesni;
aes_cbc_kernel aes_cbc_decrypt_portable, aes_cbc_decrypt_simd128, aes_cbc_decrypt_serial_simd128, aes_cbc_decrypt_neon,
    aes_cbc_decrypt_armv8, aes_cbc_decrypt_aesni, aes_cbc_decrypt_vaes256, aes_cbc_decrypt_vaes512;
aes_gcm_kernel aes_gcm_armv8, aes_gcm_aesni, aes_gcm_vaes256, aes_gcm_vaes512;
