/* The part of the AES vocabulary that is the same at every x86 width. WIDE(name) is an intrinsic at
 * that width. */
#pragma once

#define ONE_LANE(name) name##_aesni

typedef const uint8_t (*round_key)[16];

VECTOR_INLINE vec aes_begin(vec x, round_key key) { return vec_xor(x, vec_broadcast128(key)); }
VECTOR_INLINE vec aes_middle(vec x, round_key key) { return WIDE(aesenc_epi128)(x, vec_broadcast128(key)); }
VECTOR_INLINE vec aes_end(vec x, round_key key) { return WIDE(aesenclast_epi128)(x, vec_broadcast128(key)); }
VECTOR_INLINE vec aes_inverse_middle(vec x, round_key key) { return WIDE(aesdec_epi128)(x, vec_broadcast128(key)); }
VECTOR_INLINE vec aes_inverse_end(vec x, round_key key) { return WIDE(aesdeclast_epi128)(x, vec_broadcast128(key)); }

VECTOR_INLINE void inverse_mix_key(void *out, const void *in) {
  _mm_storeu_si128(out, _mm_aesimc_si128(_mm_loadu_si128(in)));
}

#define clmul(a, a_half, b, b_half) WIDE(clmulepi64_epi128)(a, b, (a_half) | (b_half) << 4)

VECTOR_INLINE vec swap_halves(vec x) { return WIDE(shuffle_epi32)(x, 0x4e); }

VECTOR_INLINE vec shuffle_lanes(vec x, vec shuffle) { return WIDE(shuffle_epi8)(x, shuffle); }

VECTOR_INLINE void store_first_lane(void *out, vec x) { copy_bytes(out, &x, 16); }
