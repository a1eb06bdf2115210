/* AES's inverse cipher (FIPS 197, 5.3) on one block at a time, by the look-ups of aes_permute.h. It is for key wrap, in
 * which each block waits for the last, and a bitsliced batch would be seven eighths idle. */
#include "kernels/aes.h"
#include "simd128/vector.h"

#include "vector/aes_permute.h"

/* The first two undo the S-box's affine map on the way into the tower. The others give the bare inverse, u / p + v / q.
 */
#define UNDO_FROM_LOW VEC_BYTES(81, 199, 58, 172, 61, 171, 86, 192, 234, 124, 129, 23, 134, 16, 237, 123)
#define UNDO_FROM_HIGH VEC_BYTES(0, 43, 36, 15, 136, 163, 172, 135, 102, 77, 66, 105, 238, 197, 202, 225)
#define INVERSE_FROM_P VEC_BYTES(0, 156, 147, 216, 129, 86, 75, 215, 68, 197, 29, 142, 202, 18, 89, 15)
#define INVERSE_FROM_Q VEC_BYTES(0, 111, 91, 4, 173, 157, 95, 48, 107, 198, 194, 153, 242, 246, 169, 52)

/* The entries of InvMixColumns, times each nibble. */
#define TIMES_14_LOW VEC_BYTES(0, 14, 28, 18, 56, 54, 36, 42, 112, 126, 108, 98, 72, 70, 84, 90)
#define TIMES_14_HIGH VEC_BYTES(0, 224, 219, 59, 173, 77, 118, 150, 65, 161, 154, 122, 236, 12, 55, 215)
#define TIMES_11_LOW VEC_BYTES(0, 11, 22, 29, 44, 39, 58, 49, 88, 83, 78, 69, 116, 127, 98, 105)
#define TIMES_11_HIGH VEC_BYTES(0, 176, 123, 203, 246, 70, 141, 61, 247, 71, 140, 60, 1, 177, 122, 202)
#define TIMES_13_LOW VEC_BYTES(0, 13, 26, 23, 52, 57, 46, 35, 104, 101, 114, 127, 92, 81, 70, 75)
#define TIMES_13_HIGH VEC_BYTES(0, 208, 187, 107, 109, 189, 214, 6, 218, 10, 97, 177, 183, 103, 12, 220)
#define TIMES_9_LOW VEC_BYTES(0, 9, 18, 27, 36, 45, 54, 63, 72, 65, 90, 83, 108, 101, 126, 119)
#define TIMES_9_HIGH VEC_BYTES(0, 144, 59, 171, 118, 230, 77, 221, 236, 124, 215, 71, 154, 10, 161, 49)

/* Each column turned by 0 to 3 rows, and then InvShiftRows. */
#define UNSHIFTED_0 VEC_BYTES(0, 13, 10, 7, 4, 1, 14, 11, 8, 5, 2, 15, 12, 9, 6, 3)
#define UNSHIFTED_1 VEC_BYTES(1, 14, 11, 4, 5, 2, 15, 8, 9, 6, 3, 12, 13, 10, 7, 0)
#define UNSHIFTED_2 VEC_BYTES(2, 15, 8, 5, 6, 3, 12, 9, 10, 7, 0, 13, 14, 11, 4, 1)
#define UNSHIFTED_3 VEC_BYTES(3, 12, 9, 6, 7, 0, 13, 10, 11, 4, 1, 14, 15, 8, 5, 2)

INLINE vec unsubstituted(vec block) {
  inverse x = invert_in_tower(map_nibbles(UNDO_FROM_LOW, UNDO_FROM_HIGH, block));
  return vec_xor(vec_look_up(INVERSE_FROM_P, x.p), vec_look_up(INVERSE_FROM_Q, x.q));
}

/* InvMixColumns, and the next round's InvShiftRows. */
INLINE vec unmixed(vec x) {
  vec near = vec_xor(vec_pick_bytes(map_nibbles(TIMES_14_LOW, TIMES_14_HIGH, x), UNSHIFTED_0),
                     vec_pick_bytes(map_nibbles(TIMES_11_LOW, TIMES_11_HIGH, x), UNSHIFTED_1));
  vec far = vec_xor(vec_pick_bytes(map_nibbles(TIMES_13_LOW, TIMES_13_HIGH, x), UNSHIFTED_2),
                    vec_pick_bytes(map_nibbles(TIMES_9_LOW, TIMES_9_HIGH, x), UNSHIFTED_3));
  return vec_xor(near, far);
}

INLINE vec decrypt_by_permutes(const aes_key *key, vec block) {
  unsigned round = aes_rounds(key);
  block = vec_pick_bytes(vec_xor(block, vec_load(key->round_keys[round])), UNSHIFTED_0);
  for (;; block = unmixed(block)) {
    block = vec_xor(unsubstituted(block), vec_load(key->round_keys[--round]));
    if (round == 0) return block;
  }
}

void aes_cbc_decrypt_serial_simd128(const aes_key *key, uint8_t chain[16], uint8_t *out, const uint8_t *in,
                                    size_t blocks) {
  for (; blocks > 0; blocks--, out += 16, in += 16) {
    vec block = vec_load(in);
    vec_store(out, vec_xor(decrypt_by_permutes(key, block), vec_load(chain)));
    vec_store(chain, block);
  }
}
