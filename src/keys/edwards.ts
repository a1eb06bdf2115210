// Converts between Ed25519 keys and X25519 keys (RFC 7748, section 4.1). The arithmetic on public keys is not constant
// time.
import type { Backend } from '../engine/backends.js';
import { digestOf } from '../engine/operations/digest.js';
import { multiplyBase } from '../engine/operations/x25519.js';
import { SHA512 } from '../hashes/sha512.js';
import type { Secrets } from '../secrets.js';
import { bytesOfNumber, isSquare, numberOf, power, reduce } from './big-numbers.js';

const PRIME = 0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffedn;

/** Little-endian, without the top bit, which in Ed25519 is the sign of x. */
const decode = (point: Uint8Array): bigint => BigInt.asUintN(255, numberOf(new Uint8Array(point).reverse()));

const encode = (number: bigint): Uint8Array<ArrayBuffer> => bytesOfNumber(number, 32).reverse();

const divide = (top: bigint, bottom: bigint): bigint => reduce(top * power(bottom, PRIME - 2n, PRIME), PRIME);

/** Whether an Ed25519 point is on the curve, and does not have a low order. The curve's d is -121665 / 121666. */
export function isSoundPoint(point: Uint8Array): boolean {
  const square = decode(point) ** 2n % PRIME;
  // Orders 1 and 2 have x = 0, order 4 has y = 0, and order 8 has d y^4 + 2 y^2 = 1.
  const hasOrder4or8 = (square * (121665n * square * square - 121666n * (2n * square - 1n))) % PRIME === 0n;
  // This is x^2 = (y^2 - 1) / (d y^2 + 1), times a square.
  return !hasOrder4or8 && isSquare(121666n * (square - 1n) * (121666n - 121665n * square), PRIME);
}

export function montgomeryOf(point: Uint8Array): Uint8Array<ArrayBuffer> {
  const y = decode(point);
  return encode(divide(1n + y, 1n - y));
}

/**
 * Constants of P, which is 8 times the base point. STEP_U is its u. STEP_FACTOR is its 2 v, times the square root of
 * -486664 that turns u / v into x.
 */
const STEP_U = 0x275fa6d7aad65c2dd83b884dc8b65ca17a78edcaad74a91ef1716fed48c99968n;
const STEP_FACTOR = 0x6d163e2d63b6edb64bd968a22113f879ae39e00775f3da069739323749dd69ddn;

/**
 * Returns the Ed25519 public key Q of a secret scalar. X25519 gives all of Q except the sign of x. Okeya and Sakurai's
 * formula for recovering a Montgomery y-coordinate gets that sign from the u of Q and of Q + P. Both points are public,
 * so only X25519 and one addition handle the secret scalar.
 */
export function edwardsPointOf(backend: Backend, scalar: Uint8Array, secrets: Secrets): Uint8Array {
  const plus8 = secrets.hold(new Uint8Array(scalar.length));
  for (let i = 0, carry = 8; i < scalar.length; i++, carry >>= 8) {
    carry += scalar[i];
    plus8[i] = carry;
  }
  const [u, next] = [scalar, plus8].map((multiple) => decode(multiplyBase(backend, multiple)));
  const twiceA = 973324n;
  const scaledV = (STEP_U * u + 1n) * (STEP_U + u + twiceA) - twiceA - (STEP_U - u) ** 2n * next;
  const [x, y] = [divide(STEP_FACTOR * u, scaledV), divide(u - 1n, u + 1n)];
  return encode(y | ((x & 1n) << 255n));
}

/**
 * Returns the secret scalar of a seed (RFC 8032, section 5.1.5), and adds it to `secrets` to be wiped. It is not
 * clamped, because X25519 does that.
 */
export const scalarOf = (backend: Backend, seed: Uint8Array, secrets: Secrets): Uint8Array =>
  secrets.hold(digestOf(backend, SHA512, [seed])).subarray(0, 32);
