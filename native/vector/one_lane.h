/* The AES vocabulary's moves between lanes, for vectors that have only one. */
#pragma once

/* Zeros fill the other lanes. */
VECTOR_INLINE vec load_first_lane(const void *in) { return vec_load(in); }

/* The XOR of all lanes, in the first, and zeros in the others. */
VECTOR_INLINE vec fold_lanes(vec x) { return x; }

/* Takes `marked` in each lane that is followed by a count of lanes that has `bit` set. */
VECTOR_INLINE vec blend_lanes(int bit, vec marked, vec other) { return (void)bit, (void)marked, other; }

/* `block`, then all but the last lane of x. */
VECTOR_INLINE vec shift_in_block(const void *block, vec x) { return (void)x, vec_load(block); }
