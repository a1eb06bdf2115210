// Curve25519's points of low order, which give an all-zero shared secret. Checking a public key against this list is
// much faster than a scalar multiplication.
const P = 2n ** 255n - 19n;

const LOW_ORDER = [
  0n,
  1n,
  P - 1n,
  0x00b8495f16056286fdb1329ceb8d09da6ac49ff1fae35616aeb8413b7c7aebe0n,
  0x57119fd0dd4e22d8868e1c58c45c44045bef839c55b1d0b1248c50a3bc959c5fn,
];

/** Not constant time: for public keys only. */
export function hasLowOrder(point: Uint8Array): boolean {
  const view = new DataView(point.buffer, point.byteOffset);
  const u = [24, 16, 8, 0].reduce((sum, at) => (sum << 64n) | view.getBigUint64(at, true), 0n);
  return LOW_ORDER.includes(BigInt.asUintN(255, u) % P);
}
