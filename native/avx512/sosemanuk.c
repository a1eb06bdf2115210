/* SOSEMANUK's register in AVX-512, where one register holds the multiples of a whole nibble. */
#define MORE_FEATURES ",bmi,bmi2"
#include "avx512/vector.h"

#include "avx512/logic.h"
#include "vector/sosemanuk.h"

/* Reads the low four bits of each index. The look-up is inside a register, so they may be secret. */
#define LOOK_UP(bits, indices)                                                                                         \
  _mm512_permutexvar_epi32(indices, vec_load((const uint32_t[16])NIBBLE_TABLE(uint32_t, 0, bits##_BITS)))

VECTOR_INLINE vec times_alpha(vec x) {
  return LOGIC512(_mm512_slli_epi32(x, 8), LOOK_UP(ALPHA_LOW, _mm512_srli_epi32(x, 24)),
                  LOOK_UP(ALPHA_HIGH, _mm512_srli_epi32(x, 28)), A ^ B ^ C);
}

VECTOR_INLINE vec over_alpha(vec x) {
  return LOGIC512(_mm512_srli_epi32(x, 8), LOOK_UP(INVERSE_LOW, x), LOOK_UP(INVERSE_HIGH, _mm512_srli_epi32(x, 4)),
                  A ^ B ^ C);
}

VECTOR_INLINE void extend_register(uint32_t *s) {
  /* Loads match earlier stores whole, so that none has to wait for the cache. */
  vec older = vec_load(s - 8), old = vec_load(s + 8), recent = vec_load(s + 24), zero = _mm512_setzero_si512();
  vec multiplied = _mm512_alignr_epi32(old, older, 8), divided = _mm512_alignr_epi32(recent, old, 4);
  UNROLL for (int power = 0; power < 4; power++)
    multiplied = times_alpha(multiplied), divided = over_alpha(divided);

  /* Each lane adds all those before it. */
  vec cells = LOGIC512(multiplied, divided, _mm512_alignr_epi32(zero, recent, 12), A ^ B ^ C);
  cells = vec_xor(cells, _mm512_alignr_epi32(cells, zero, 12));
  vec_store(s + 40, vec_xor(cells, _mm512_alignr_epi32(cells, zero, 8)));
}

KERNEL void sosemanuk_avx512(sosemanuk_state *state, uint8_t *out, const uint8_t *in, size_t blocks) {
  sosemanuk_vectors(state, out, in, blocks);
}
