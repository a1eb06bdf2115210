/* Every algorithm that JavaScript can call: X(family, name, stack) stands for the `name_algorithm` of
 * a core file. Its place in the list, from 1, is its number, its family is the wasm module that holds it, and
 * the addon wipes `stack` bytes after it, which test/native/stack.h checks is enough.
 * scripts/lib/exports.ts reads this list too. */
#pragma once

#include "core/algorithm.h"

#ifdef __x86_64__
enum { GHASH_TABLE_BYTES = 0 };
#else
enum { GHASH_TABLE_BYTES = 8192 };
#endif

#define ALGORITHMS(X)                                                                                                  \
  X(chacha, chacha, 2560)                                                                                              \
  X(chacha, poly1305, 2560)                                                                                            \
  X(chacha_poly1305, chacha_poly1305, 2560)                                                                            \
  X(chacha_poly1305, chacha_poly1305_packets, 5120)                                                                    \
  X(aes, aes_ctr, 4096)                                                                                                \
  X(aes, aes_cbc, 4096)                                                                                                \
  X(aes, check_padding, 512)                                                                                           \
  X(aes, aes_gcm, 4096 + GHASH_TABLE_BYTES)                                                                            \
  X(aes, aes_gcm_packets, 6144 + GHASH_TABLE_BYTES)                                                                    \
  X(snow_v, snow_v, 2048)                                                                                              \
  X(snow_v, snow_v_gcm, 3072 + GHASH_TABLE_BYTES)                                                                      \
  X(snow_v, snow_v_gcm_packets, 4096 + GHASH_TABLE_BYTES)                                                              \
  X(salsa, salsa, 2560)                                                                                                \
  X(salsa, secretbox, 2560)                                                                                            \
  X(salsa, hsalsa20, 1024)                                                                                             \
  X(sosemanuk, sosemanuk, 6144)                                                                                        \
  X(sha3, sponge, 1536)                                                                                                \
  X(sha3, sponge_batch, 5120)                                                                                          \
  X(x25519, x25519, 4096)                                                                                              \
  X(secretstream, secretstream, 2560)                                                                                  \
  X(secretstream, secretstream_rekey, 2560)                                                                            \
  X(ml_kem, ml_kem_generate_key, 8192)                                                                                 \
  X(ml_kem, ml_kem_encapsulate, 8192)                                                                                  \
  X(ml_kem, ml_kem_decapsulate, 8192)                                                                                  \
  X(ml_kem, ml_kem_sponge, 1536)                                                                                       \
  X(scrypt, scrypt, 1024)                                                                                              \
  X(argon2, argon2, 6144)                                                                                              \
  X(sha256, hmac_sha256, 3584)                                                                                         \
  X(sha512, hmac_sha512, 4096)                                                                                         \
  X(blake2b, blake2b, 1024)                                                                                            \
  X(compare, compare, 512)                                                                                             \
  X(age, age_aead, 2560)                                                                                               \
  X(aegis, aegis, 2048)                                                                                                \
  X(aegis, aegis_packets, 3072)                                                                                        \
  X(aes_gcm_siv, aes_gcm_siv, 4096 + GHASH_TABLE_BYTES)                                                                \
  X(aes_gcm_siv, aes_gcm_siv_packets, 4096 + GHASH_TABLE_BYTES)                                                        \
  X(aes_cbc_mac, aes_cmac, 2048)                                                                                       \
  X(aes_cbc_mac, aes_siv, 4096)                                                                                        \
  X(aes_cbc_mac, aes_ccm, 4096)                                                                                        \
  X(aes_cbc_mac, aes_ccm_packets, 4096)                                                                                \
  X(aes_key_wrap, aes_key_wrap, 4096)                                                                                  \
  X(snow_5g, snow_5g, 2048)                                                                                            \
  X(snow_5g, snow_5g_aead, 3072 + GHASH_TABLE_BYTES)                                                                   \
  X(aes_5g, aes_5g, 4096)                                                                                              \
  X(aes_5g, aes_5g_aead, 4096 + GHASH_TABLE_BYTES)                                                                     \
  X(aes_5g, aes_5g_cmac, 2048)                                                                                         \
  X(age, openssh_aead, 2560)

enum { MAX_STACK_BYTES = 16384 };

#define DECLARE_ALGORITHM(family, name, stack) extern const algorithm name##_algorithm;
ALGORITHMS(DECLARE_ALGORITHM)

#define NUMBER_ALGORITHM(family, name, stack) ALGORITHM_##name,
enum { NO_ALGORITHM, ALGORITHMS(NUMBER_ALGORITHM) ALGORITHM_COUNT };
