// Poly1305's arithmetic, for making messages that reach a chosen value.
export const P = 2n ** 130n - 5n;
export const CLAMP = 0x0ffffffc0ffffffc0ffffffc0fffffffn;

export function inverse(value) {
  let result = 1n;
  for (const bit of (P - 2n).toString(2)) result = (result * result * (bit === '1' ? value : 1n)) % P;
  return result;
}

export const dividedBy = (number, divisor) => (number * inverse(divisor)) % P;

/** Whether 16 bytes and their padding bit can have this value. One number in four can. */
export const isBlock = (number) => number >> 128n === 1n;
