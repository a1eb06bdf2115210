/* One Keccak state in 25 narrow vectors. Half of each is idle, but nothing spills, three inputs combine
 * in one instruction, and narrow vectors have one more port than wide ones. */
#include "avx512/vector.h"

#include "avx512/logic.h"

typedef uint64_t word __attribute__((vector_size(16)));
#define WORD_INLINE VECTOR_INLINE
#define word_rotl(a, count) ((word)_mm_rol_epi64((__m128i)(a), count))
#define word_read(inputs, at) ((word){load64(inputs[0] + at), 0})
#define word_xor3(a, b, c) ((word)LOGIC128((__m128i)(a), (__m128i)(b), (__m128i)(c), A ^ B ^ C))
#define word_chi(a, b, c) ((word)LOGIC128((__m128i)(a), (__m128i)(b), (__m128i)(c), A ^ (~B & C)))
#include "portable/keccak_rounds.h"

KERNEL void keccak_avx512(uint64_t state[25], const uint8_t *in, size_t blocks, size_t rate) {
  keccak_absorb(state, &in, blocks, rate, 1);
}
