/* AEGIS with bitsliced AES rounds, four blocks at a time. */
#include "portable/aes_planes.h"

#define VECTOR_INLINE INLINE

typedef struct {
  uint64_t low, high;
} vec;

INLINE vec vec_load(const uint8_t *in) { return (vec){load64(in), load64(in + 8)}; }
INLINE void vec_store(uint8_t *out, vec a) { store64(out, a.low), store64(out + 8, a.high); }
INLINE vec vec_xor(vec a, vec b) { return (vec){a.low ^ b.low, a.high ^ b.high}; }
INLINE vec vec_and(vec a, vec b) { return (vec){a.low & b.low, a.high & b.high}; }

#include "portable/aegis_steps.h"

static __attribute__((noinline)) void four_rounds(vec out[4], const vec in[4]) {
  plane q[8];
  UNROLL for (int i = 0; i < 4; i++)
    q[i] = in[i].low, q[4 + i] = in[i].high;
  transpose_bits(q);
  sub_bytes(q);
  UNROLL for (int i = 0; i < 8; i++)
    q[i] = shift_rows(q[i]);
  mix_columns(q);
  transpose_bits(q);
  UNROLL for (int i = 0; i < 4; i++)
    out[i] = (vec){q[i], q[4 + i]};
}

/* Of six blocks, the middle two are done twice. */
INLINE void ring_rounds(vec s[8], const vec keys[8], int blocks) {
  vec rounds[8];
  four_rounds(rounds, s), four_rounds(rounds + blocks - 4, s + blocks - 4);
  UNROLL for (int i = 0; i < blocks; i++)
    s[(i + 1) % blocks] = vec_xor(keys[(i + 1) % blocks], rounds[i]);
}

AEGIS_SOFTWARE_KERNELS(portable)
