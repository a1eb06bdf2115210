#include "simd128/vector.h"

#include "portable/poly1305_step.h"

VECTOR_INLINE void mac_step(poly1305_registers *p, const uint8_t in[16]) { poly1305_step(p, in); }

#include "vector/chacha_poly1305.h"

__attribute__((noinline)) void chacha_poly1305_simd128(const uint32_t input[16], uint8_t *out, const uint8_t *in,
                                                       size_t blocks, poly1305_work *work) {
  chacha_with_poly1305(input, out, in, blocks, work);
}

/* ChaCha20 alone, and no other count of rounds, for a module that has the kernel above: a second copy of its rounds
 * would add a kilobyte to a bundle.
 */
__attribute__((noinline)) void chacha20_compact_simd128(const uint32_t input[16], unsigned rounds, uint8_t *out,
                                                        const uint8_t *in, size_t blocks) {
  size_t done = blocks % 4 == 3 ? blocks : blocks - blocks % 4;
  if (done > 0) chacha_poly1305_simd128(input, out, in, done, &(poly1305_work){&(poly1305_sum){0}, in, in});
  if (done == blocks) return;
  chacha_by_rows(input, input[12] + (uint32_t)done, rounds, out + 64 * done, in + 64 * done, blocks - done, 2);
}

/* For the same reason: the first and last rows of a block, less their inputs. */
void hchacha20_compact_simd128(uint32_t subkey[8], const uint32_t input[16]) {
  vec block[4] = {0}, first = vec_load(input), last = vec_load(input + 12);
  chacha20_compact_simd128(input, 20, (uint8_t *)block, (uint8_t *)block, 1);
  vec_store(subkey, wasm_i32x4_sub(block[0], first));
  vec_store(subkey + 4, wasm_i32x4_sub(block[3], last));
}
