/* AES, GHASH, AEGIS, SNOW-V and SNOW 5G with AArch64's AES and PMULL instructions. */
#include "kernels/aes.h"

#ifdef __aarch64__

#if defined(__ARM_FEATURE_AES) || defined(__ARM_FEATURE_CRYPTO)
#define KERNEL
#elif defined(__clang__)
#define KERNEL __attribute__((target("aes")))
#else
#define KERNEL __attribute__((target("+crypto")))
#endif
#include "neon/vector.h"

#define NAMED(name) name##_armv8
#define ONE_LANE NAMED
/* 32 registers hold a batch however the compiler orders it. */
#define PIN(a) (void)(a)

typedef const uint8_t (*round_key)[16];

/* Arm's round adds its key first, where x86's adds it last, so each step here uses the key before. */
VECTOR_INLINE vec aes_begin(vec x, round_key key) { return (void)key, x; }
VECTOR_INLINE uint8x16_t previous(round_key key) { return as_bytes(vec_load(key - 1)); }
VECTOR_INLINE vec aes_middle(vec x, round_key key) {
  return from_bytes(vaesmcq_u8(vaeseq_u8(as_bytes(x), previous(key))));
}
VECTOR_INLINE vec aes_end(vec x, round_key key) {
  return vec_xor(from_bytes(vaeseq_u8(as_bytes(x), previous(key))), vec_load(key));
}
VECTOR_INLINE vec aes_inverse_middle(vec x, round_key key) {
  return from_bytes(vaesimcq_u8(vaesdq_u8(as_bytes(x), previous(key))));
}
VECTOR_INLINE vec aes_inverse_end(vec x, round_key key) {
  return vec_xor(from_bytes(vaesdq_u8(as_bytes(x), previous(key))), vec_load(key));
}
VECTOR_INLINE void inverse_mix_key(void *out, const void *in) {
  vec_store(out, from_bytes(vaesimcq_u8(as_bytes(vec_load(in)))));
}

VECTOR_INLINE vec aes_round(vec x, vec key) {
  return vec_xor(from_bytes(vaesmcq_u8(vaeseq_u8(as_bytes(x), vdupq_n_u8(0)))), key);
}

#define half_of(a, half) vgetq_lane_p64(vreinterpretq_p64_u32(a), half)
#define clmul(a, a_half, b, b_half) vreinterpretq_u32_p128(vmull_p64(half_of(a, a_half), half_of(b, b_half)))

VECTOR_INLINE vec swap_halves(vec x) { return vec_slide(x, x, 8); }
VECTOR_INLINE vec shuffle_lanes(vec x, vec shuffle) { return vec_pick_bytes(x, shuffle); }
VECTOR_INLINE void store_first_lane(void *out, vec x) { vec_store(out, x); }

#include "vector/one_lane.h"

#include "vector/aegis.h"
#include "vector/aes_hardware.h"
#include "vector/aes_hardware_serial.h"
#include "vector/aes_hardware_spans.h"
#include "vector/snow_v.h"

AEGIS_HARDWARE_KERNEL(aegis128l_armv8, 8)
AEGIS_HARDWARE_KERNEL(aegis256_armv8, 6)

SNOW_KERNEL(snow_v_armv8, SNOW_V)
SNOW_KERNEL(snow_5g_armv8, SNOW_5G)

#endif
