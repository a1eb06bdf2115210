/* The addon's backends. Each overrides the kernels that it does better and inherits the rest. */
#include "binding/cpu.h"

const backend backends[BACKEND_COUNT] = {
    {"avx512", CPU_AVX512, UINT32_MAX},
    {"avx2", CPU_AVX2, ~(uint32_t)(CPU_AVX512 | CPU_IFMA)},
    {"neon", CPU_NEON, UINT32_MAX},
    {"portable", 0, 0},
};

#define USE_AES_HARDWARE(kind, lanes)                                                                                  \
  (chosen->aes_ctr = aes_ctr_##kind, chosen->aes_cbc_decrypt = aes_cbc_decrypt_##kind,                                 \
   chosen->aes_gcm = aes_gcm_##kind, chosen->ghash = ghash_##kind, chosen->aes_ctr_spans = aes_ctr_spans_##kind,       \
   chosen->ghash_spans = ghash_spans_##kind, chosen->aes_lanes = lanes)

#define USE_VAES(kind, lanes)                                                                                          \
  (USE_AES_HARDWARE(kind, lanes), chosen->snow_v_start_lanes = snow_v_start_lanes_##kind,                              \
   chosen->snow_v_lanes = snow_v_lanes_##kind)

#if defined(__x86_64__)

static void improve(kernels *chosen, uint32_t features) {
  if (!(features & CPU_AVX2)) return;
  chosen->chacha = chacha_avx2, chosen->chacha_multi_buffer = chacha_multi_buffer_avx2, chosen->chacha_width = 8;
  chosen->poly1305 = poly1305_avx2, chosen->poly1305_multi_buffer = poly1305_multi_buffer_avx2,
  chosen->poly1305_width = 4;
  chosen->salsa = salsa_avx2;
  chosen->keccak_batch = keccak_x4_avx2, chosen->keccak_batch_width = 4;
  if (!(features & CPU_SPLITS_VECTORS)) chosen->x25519_ladder = x25519_ladder_avx2;
  chosen->blake2b = blake2b_avx2, chosen->argon2 = argon2_avx2;
  if (features & CPU_BMI) {
    chosen->chacha_poly1305 = chacha_poly1305_avx2;
    chosen->sosemanuk = sosemanuk_avx2;
    chosen->keccak = keccak_bmi;
    chosen->sha256 = sha256_avx2, chosen->sha512 = sha512_avx2;
  }
  if (features & CPU_SHA) chosen->sha256 = sha256_shani;
  if (features & CPU_AES) {
    chosen->aes_sub_word = aes_sub_word_aesni;
    chosen->aes_cbc_encrypt = aes_cbc_encrypt_aesni;
    chosen->snow_v = snow_v_avx2, chosen->snow_5g = snow_5g_aesni;
    chosen->aegis128l = aegis128l_aesni, chosen->aegis256 = aegis256_aesni;
    USE_AES_HARDWARE(aesni, 1);
  }
  if (features & CPU_VAES) USE_VAES(vaes256, 2);

  if (!(features & CPU_AVX512)) return;
  chosen->chacha = chacha_avx512, chosen->chacha_multi_buffer = chacha_multi_buffer_avx512, chosen->chacha_width = 16;
  chosen->chacha_poly1305 = NULL;
  chosen->salsa = salsa_avx512;
  chosen->argon2 = argon2_avx512;
  chosen->keccak = keccak_avx512;
  chosen->keccak_batch = keccak_x8_avx512, chosen->keccak_batch_width = 8;
  if (features & CPU_BMI) chosen->sosemanuk = sosemanuk_avx512;
  if (features & CPU_IFMA) {
    chosen->poly1305 = poly1305_avx512, chosen->poly1305_multi_buffer = poly1305_multi_buffer_avx512,
    chosen->poly1305_width = 8;
    chosen->x25519_ladder = x25519_ladder_ifma;
  }
  if (features & CPU_AES) chosen->snow_v = snow_v_avx512;
  if (features & CPU_VAES) USE_VAES(vaes512, 4);
}

#elif defined(__aarch64__) || defined(__arm__)

static void improve(kernels *chosen, uint32_t features) {
  if (!(features & CPU_NEON)) return;
  chosen->chacha = chacha_neon, chosen->chacha_multi_buffer = chacha_multi_buffer_neon, chosen->chacha_width = 4;
  chosen->poly1305 = poly1305_neon;
  chosen->aes_sub_word = aes_sub_word_neon;
  chosen->aes_ctr = aes_ctr_neon;
  chosen->aes_cbc_encrypt = aes_cbc_encrypt_neon;
  chosen->aes_cbc_decrypt = aes_cbc_decrypt_neon;
  chosen->ghash = ghash_neon;
  chosen->snow_v = snow_v_neon, chosen->snow_5g = snow_5g_neon;
  chosen->aegis128l = aegis128l_neon, chosen->aegis256 = aegis256_neon;
  chosen->salsa = salsa_neon;
  chosen->sosemanuk = sosemanuk_neon;
  chosen->keccak_batch = keccak_x2_neon, chosen->keccak_batch_width = 2;
  chosen->x25519_ladder = x25519_ladder_neon;
  chosen->argon2 = argon2_neon;
#ifdef __aarch64__
  if (features & CPU_SHA) chosen->sha256 = sha256_armv8;
  if (features & CPU_AES) {
    chosen->aes_sub_word = aes_sub_word_armv8;
    chosen->aes_cbc_encrypt = aes_cbc_encrypt_armv8;
    chosen->snow_v = snow_v_armv8, chosen->snow_5g = snow_5g_armv8;
    chosen->aegis128l = aegis128l_armv8, chosen->aegis256 = aegis256_armv8;
    USE_AES_HARDWARE(armv8, 1);
  }
#endif
}

#else

static void improve(kernels *chosen, uint32_t features) { (void)chosen, (void)features; }

#endif

kernels choose_kernels(uint32_t features) {
  kernels chosen = {PORTABLE_KERNELS};
  improve(&chosen, features);
  return chosen;
}
