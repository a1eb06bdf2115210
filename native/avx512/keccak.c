/* One Keccak state in 25 narrow vectors. Half of each is idle, but nothing spills, three inputs combine
 * in one instruction, and narrow vectors have one more port than wide ones. */
#include "avx512/vector.h"

#include "avx512/logic.h"

typedef uint64_t lane __attribute__((vector_size(16)));
#define LANE_INLINE VECTOR_INLINE
#define lane_rotl(a, count) ((lane)_mm_rol_epi64((__m128i)(a), count))
#define lane_read(in) ((lane){load64(in), 0})
#define lane_xor3(a, b, c) ((lane)LOGIC128((__m128i)(a), (__m128i)(b), (__m128i)(c), A ^ B ^ C))
#define lane_chi(a, b, c) ((lane)LOGIC128((__m128i)(a), (__m128i)(b), (__m128i)(c), A ^ (~B & C)))
#include "portable/keccak_rounds.h"

KERNEL void keccak_avx512(uint64_t *state, const uint8_t *in, size_t blocks, size_t rate) {
  keccak_absorb(state, in, blocks, rate, 1);
}
