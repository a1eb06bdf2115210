/* An AES round on one block by look-ups inside registers (Hamburg's vector-permute method), for
 * serial work on CPUs without AES instructions. Include a 128-bit vector.h first.
 *
 * A byte is written k + i t, with nibbles i and k in GF(16) over the basis 1, g, g^2, g^3, and
 * t^2 = a t + a. With j = i + k, p = j + 1 / (1 / i + a / k) and q = i + 1 / (1 / j + a / k), its
 * inverse is u / p + v / q. As bytes of the AES field, g = 0x5c, a = 0x0c, t = 0x34, u = 0x9c and v = 0x6f.
 * 1 / 0 is stored as 128, which the next look-up turns into 0. */
#pragma once

#define TOWER_FROM_LOW VEC_BYTES(0, 1, 179, 178, 80, 81, 227, 226, 90, 91, 233, 232, 10, 11, 185, 184)
#define TOWER_FROM_HIGH VEC_BYTES(0, 119, 55, 64, 127, 8, 72, 63, 76, 59, 123, 12, 51, 68, 4, 115)
#define RECIPROCAL VEC_BYTES(128, 1, 9, 14, 13, 11, 7, 6, 15, 2, 12, 5, 10, 4, 3, 8)
#define A_OVER VEC_BYTES(128, 10, 5, 6, 11, 2, 3, 9, 12, 7, 1, 4, 8, 14, 13, 15)
#define SBOX_FROM_P VEC_BYTES(0, 250, 95, 65, 144, 116, 30, 228, 187, 43, 106, 53, 142, 207, 209, 165)
#define SBOX_FROM_Q VEC_BYTES(0, 129, 239, 124, 247, 229, 147, 18, 253, 10, 118, 153, 100, 24, 139, 110)
#define TWICE_FROM_P VEC_BYTES(0, 239, 190, 130, 59, 232, 60, 211, 109, 86, 212, 106, 7, 133, 185, 81)
#define TWICE_FROM_Q VEC_BYTES(0, 25, 197, 248, 245, 209, 61, 36, 225, 20, 236, 41, 200, 48, 13, 220)

/* ShiftRows, with each column then turned by 0 to 3 rows. */
#define SHIFTED_0 VEC_BYTES(0, 5, 10, 15, 4, 9, 14, 3, 8, 13, 2, 7, 12, 1, 6, 11)
#define SHIFTED_1 VEC_BYTES(5, 10, 15, 0, 9, 14, 3, 4, 13, 2, 7, 8, 1, 6, 11, 12)
#define SHIFTED_2 VEC_BYTES(10, 15, 0, 5, 14, 3, 4, 9, 2, 7, 8, 13, 6, 11, 12, 1)
#define SHIFTED_3 VEC_BYTES(15, 0, 5, 10, 3, 4, 9, 14, 7, 8, 13, 2, 11, 12, 1, 6)

/* The tables leave out the S-box's constant. MixColumns maps it to itself, so it joins the round key. */
#define SBOX_CONSTANT vec_splat32(0x63636363)

typedef struct {
  vec p, q;
} inverse;

/* An affine map of each byte, as a table for each nibble. */
INLINE vec map_nibbles(vec from_low, vec from_high, vec x) {
  return vec_xor(vec_look_up(from_low, vec_low_nibbles(x)), vec_look_up(from_high, vec_high_nibbles(x)));
}

INLINE inverse invert_in_tower(vec tower) {
  vec i = vec_high_nibbles(tower), k = vec_low_nibbles(tower), j = vec_xor(i, k), a_over_k = vec_look_up(A_OVER, k);
  return (inverse){vec_xor(j, vec_look_up(RECIPROCAL, vec_xor(vec_look_up(RECIPROCAL, i), a_over_k))),
                   vec_xor(i, vec_look_up(RECIPROCAL, vec_xor(vec_look_up(RECIPROCAL, j), a_over_k)))};
}

INLINE inverse invert_bytes(vec x) { return invert_in_tower(map_nibbles(TOWER_FROM_LOW, TOWER_FROM_HIGH, x)); }

INLINE vec substituted(inverse x) { return vec_xor(vec_look_up(SBOX_FROM_P, x.p), vec_look_up(SBOX_FROM_Q, x.q)); }

INLINE vec aes_round(vec block, vec round_key) {
  inverse x = invert_bytes(block);
  vec once = substituted(x), twice = vec_xor(vec_look_up(TWICE_FROM_P, x.p), vec_look_up(TWICE_FROM_Q, x.q));
  vec near = vec_xor(vec_pick_bytes(twice, SHIFTED_0), vec_pick_bytes(vec_xor(once, twice), SHIFTED_1));
  vec far = vec_xor(vec_pick_bytes(once, SHIFTED_2), vec_pick_bytes(once, SHIFTED_3));
  return vec_xor(near, vec_xor(far, vec_xor(round_key, SBOX_CONSTANT)));
}

INLINE vec aes_last_round(vec block, vec round_key) {
  return vec_xor(vec_pick_bytes(substituted(invert_bytes(block)), SHIFTED_0), vec_xor(round_key, SBOX_CONSTANT));
}
