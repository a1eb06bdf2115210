// Arithmetic that is not constant time, for public keys and for handing an RSA key to WebCrypto.

/** Reads a big-endian number. */
export const numberOf = (bytes: Uint8Array): bigint =>
  BigInt(`0x0${Array.from(bytes, (byte) => (256 + byte).toString(16).slice(1)).join('')}`);

export const bitLength = (number: bigint): number => number.toString(2).length;

/** Writes a big-endian number, by default in as few bytes as possible. */
export function bytesOfNumber(number: bigint, length = Math.ceil(bitLength(number) / 8)): Uint8Array<ArrayBuffer> {
  const hex = number.toString(16).padStart(2 * length, '0');
  const bytes = new Uint8Array(length);
  for (let i = 0; i < length; i++) bytes[i] = Number.parseInt(hex.slice(2 * i, 2 * i + 2), 16);
  return bytes;
}

/** Returns the remainder from 0 to `modulus` - 1, even for a negative number. */
export const reduce = (number: bigint, modulus: bigint): bigint => ((number % modulus) + modulus) % modulus;

export function power(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let result = 1n;
  for (const bit of exponent.toString(2)) result = (result * result * (bit === '1' ? base : 1n)) % modulus;
  return reduce(result, modulus);
}

/**
 * Whether `number` is a non-zero square modulo `prime`. It uses the Jacobi symbol, which is several times faster than
 * exponentiation.
 */
export function isSquare(number: bigint, prime: bigint): boolean {
  let [top, bottom, isPlus] = [reduce(number, prime), prime, true];
  while (top > 0n) {
    for (; (top & 1n) === 0n; top >>= 1n) if ([3n, 5n].includes(bottom & 7n)) isPlus = !isPlus;
    if ((top & bottom & 3n) === 3n) isPlus = !isPlus;
    [top, bottom] = [bottom % top, top];
  }
  return bottom === 1n && isPlus;
}
