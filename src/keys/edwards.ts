// Between Ed25519's keys and X25519's (RFC 7748, 4.1). The arithmetic on public keys is not constant time.
import type { Backend } from '../engine/backends.js';
import { digestOf } from '../engine/operations/digest.js';
import { SHA512 } from '../hashes/sha512.js';
import type { Secrets } from '../secrets.js';
import { bytesOfNumber, isSquare, numberOf, power, reduce } from './big-numbers.js';

const PRIME = 0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffedn;

/** Little-endian, without the top bit, which in Ed25519 is the sign of x. */
const decode = (point: Uint8Array): bigint => BigInt.asUintN(255, numberOf(new Uint8Array(point).reverse()));

function encodeQuotient(top: bigint, bottom: bigint): Uint8Array<ArrayBuffer> {
  return bytesOfNumber(reduce(top * power(bottom, PRIME - 2n, PRIME), PRIME), 32).reverse();
}

/** Whether it is on the curve, and has no low order. The curve's d is -121665 / 121666. */
export function isSoundPoint(point: Uint8Array): boolean {
  const square = decode(point) ** 2n % PRIME;
  // Orders 1 and 2 have x = 0, order 4 has y = 0, and order 8 has d y^4 + 2 y^2 = 1.
  const hasOrder4or8 = (square * (121665n * square * square - 121666n * (2n * square - 1n))) % PRIME === 0n;
  // This is x^2 = (y^2 - 1) / (d y^2 + 1), times a square.
  return !hasOrder4or8 && isSquare(121666n * (square - 1n) * (121666n - 121665n * square), PRIME);
}

export function montgomeryOf(point: Uint8Array): Uint8Array<ArrayBuffer> {
  const y = decode(point);
  return encodeQuotient(1n + y, 1n - y);
}

/** The two points that `montgomeryOf` takes to this one. */
export function edwardsPairOf(point: Uint8Array): Uint8Array[] {
  const u = decode(point);
  const even = encodeQuotient(u - 1n, u + 1n);
  return [even, even.map((byte, i) => (i === 31 ? byte | 0x80 : byte))];
}

/** The secret scalar of a seed (RFC 8032, 5.1.5), which `secrets` gets. It is not clamped, since X25519 does that. */
export const scalarOf = (backend: Backend, seed: Uint8Array, secrets: Secrets): Uint8Array =>
  secrets.hold(digestOf(backend, SHA512, [seed])).subarray(0, 32);
