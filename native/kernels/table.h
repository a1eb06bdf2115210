/* The kernels that a backend may replace. Each family declares its own, in this folder. A kernel takes whole
 * blocks at any alignment, in place or apart, and need not wipe its locals: the binding wipes the stack. */
#pragma once

#include "kernels/aegis.h"
#include "kernels/aes.h"
#include "kernels/argon2.h"
#include "kernels/blake2b.h"
#include "kernels/chacha.h"
#include "kernels/ghash.h"
#include "kernels/keccak.h"
#include "kernels/poly1305.h"
#include "kernels/salsa.h"
#include "kernels/sha2.h"
#include "kernels/snow_v.h"
#include "kernels/sosemanuk.h"
#include "kernels/x25519.h"

typedef struct {
  counted_kernel *chacha, *salsa;
  size_t chacha_width; /* the blocks in a batch: a power of two */
  hchacha20_kernel *hchacha20;
  chacha_multi_buffer_kernel *chacha_multi_buffer;
  poly1305_kernel *poly1305;
  poly1305_multi_buffer_kernel *poly1305_multi_buffer; /* optional */
  size_t poly1305_width;
  chacha_poly1305_kernel *chacha_poly1305; /* optional */
  aes_sub_word_kernel *aes_sub_word;
  aes_ctr_kernel *aes_ctr;
  aes_cbc_kernel *aes_cbc_encrypt, *aes_cbc_decrypt;
  aes_gcm_kernel *aes_gcm; /* optional */
  ghash_kernel *ghash;
  snow_v_kernel *snow_v, *snow_5g;
  size_t aes_lanes; /* the blocks in a vector, for the next four, which are optional in pairs */
  aes_ctr_spans_kernel *aes_ctr_spans;
  ghash_spans_kernel *ghash_spans;
  snow_v_start_lanes_kernel *snow_v_start_lanes;
  snow_v_lanes_kernel *snow_v_lanes;
  aegis_kernel *aegis128l, *aegis256;
  sosemanuk_kernel *sosemanuk;
  keccak_kernel *keccak;
  keccak_batch_kernel *keccak_batch; /* none for a width of 1 */
  size_t keccak_batch_width;
  x25519_ladder_kernel *x25519_ladder;
  sha256_kernel *sha256;
  sha512_kernel *sha512;
  blake2b_kernel *blake2b;
  argon2_kernel *argon2;
} kernels;

extern const kernels linked_kernels;

/* The members of an initialiser. */
#define PORTABLE_KERNELS                                                                                               \
  .chacha = chacha_portable, .hchacha20 = hchacha20_portable, .chacha_multi_buffer = chacha_multi_buffer_portable,     \
  .chacha_width = 1, .poly1305 = poly1305_portable, .aes_sub_word = aes_sub_word_portable,                             \
  .aes_ctr = aes_ctr_portable, .aes_cbc_encrypt = aes_cbc_encrypt_portable,                                            \
  .aes_cbc_decrypt = aes_cbc_decrypt_portable, .ghash = ghash_portable, .snow_v = snow_v_portable,                     \
  .snow_5g = snow_5g_portable, .aegis128l = aegis128l_portable, .aegis256 = aegis256_portable,                         \
  .salsa = salsa_portable, .sosemanuk = sosemanuk_portable, .keccak = keccak_portable, .keccak_batch_width = 1,        \
  .sha256 = sha256_portable, .sha512 = sha512_portable, .blake2b = blake2b_portable, .argon2 = argon2_portable,        \
  .x25519_ladder = x25519_ladder_portable
