/* The AES S-box as logic gates, on bit planes: q[i] holds bit i of many bytes. The including file
 * defines `plane`, as an integer or a vector. */
#pragma once

/* Boyar and Peralta's published circuit of 115 gates, with their names for the wires: a linear layer,
 * an inversion in a tower of fields, and another linear layer. */
INLINE void sub_bytes(plane q[8]) {
  plane x0 = q[7], x1 = q[6], x2 = q[5], x3 = q[4], x4 = q[3], x5 = q[2], x6 = q[1], x7 = q[0];

  plane y14 = x3 ^ x5, y13 = x0 ^ x6, y9 = x0 ^ x3, y8 = x0 ^ x5, y12 = y13 ^ y14;
  plane t0 = x1 ^ x2, y1 = t0 ^ x7, y4 = y1 ^ x3, y2 = y1 ^ x0, y5 = y1 ^ x6, y3 = y5 ^ y8;
  plane t1 = x4 ^ y12, y15 = t1 ^ x5, y20 = t1 ^ x1, y6 = y15 ^ x7, y10 = y15 ^ t0;
  plane y11 = y20 ^ y9, y7 = x7 ^ y11, y17 = y10 ^ y11, y16 = t0 ^ y11;

  /* The byte's norm, in GF(16). */
  plane t2 = y12 & y15, t7 = y13 & y16, t12 = y9 & y11;
  plane t14 = (y14 & y17) ^ t12, t16 = (y8 & y10) ^ t12;
  plane t21 = (y3 & y6) ^ t2 ^ t14 ^ y20, t22 = (y4 & x7) ^ t2 ^ t16 ^ y10 ^ y8;
  plane t23 = (y5 & y1) ^ t7 ^ t14 ^ y13 ^ y16, t24 = (y2 & y7) ^ t7 ^ t16 ^ x0 ^ y16;

  /* Its inverse. */
  plane t25 = t21 ^ t22, t26 = t21 & t23, t27 = t24 ^ t26;
  plane t29 = (t25 & t27) ^ t22, t33 = ((t22 ^ t26) & (t23 ^ t24)) ^ t24;
  plane t36 = t24 & (t27 ^ t33), t37 = t36 ^ t23 ^ t33, t40 = t25 ^ (t29 & (t27 ^ t36));
  plane t41 = t40 ^ t37, t42 = t29 ^ t33, t43 = t29 ^ t40, t44 = t33 ^ t37, t45 = t42 ^ t41;

  /* That, times the byte's conjugate. */
  plane z0 = t44 & y15, z1 = t37 & y6, z2 = t33 & x7, z3 = t43 & y16, z4 = t40 & y1, z5 = t29 & y7;
  plane z6 = t42 & y11, z7 = t45 & y17, z8 = t41 & y10, z9 = t44 & y12, z10 = t37 & y3, z11 = t33 & y4;
  plane z12 = t43 & y13, z13 = t40 & y5, z14 = t29 & y2, z15 = t42 & y9, z16 = t45 & y14, z17 = t41 & y8;

  plane t46 = z15 ^ z16, t48 = z5 ^ z13, t53 = z0 ^ z3, t57 = z2 ^ z12 ^ t53, t58 = z4 ^ t46, t59 = z3 ^ z6 ^ z7;
  plane t62 = z7 ^ z8 ^ t58, t63 = z9 ^ z10 ^ t58, t64 = z4 ^ t59, t65 = z14 ^ t57 ^ t62, t66 = z1 ^ t63;
  q[7] = t59 ^ t63;
  q[4] = t53 ^ t66;
  q[6] = ~(t64 ^ q[4]);
  q[5] = ~(z16 ^ z17 ^ t64 ^ t65);
  q[3] = z2 ^ z5 ^ t66;
  q[2] = z10 ^ z11 ^ t65;
  q[1] = ~(z12 ^ t48 ^ t62);
  q[0] = ~(t48 ^ t46 ^ t57);
}

INLINE void undo_affine_map(plane q[8]) {
  plane x[8];
  UNROLL for (int i = 0; i < 8; i++)
    x[i] = q[(i + 2) % 8] ^ q[(i + 5) % 8] ^ q[(i + 7) % 8];
  UNROLL for (int i = 0; i < 8; i++)
    q[i] = i == 0 || i == 2 ? ~x[i] : x[i];
}

/* The S-box is an inversion and then an affine map, and inversion is its own inverse. */
INLINE void inverse_sub_bytes(plane q[8]) {
  undo_affine_map(q);
  sub_bytes(q);
  undo_affine_map(q);
}
