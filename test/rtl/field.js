// Poly1305's arithmetic, for making messages that reach a chosen value.
export const P = 2n ** 130n - 5n;

export const clamped = (r) => r & 0x0ffffffc_0ffffffc_0ffffffc_0fffffffn;

const power = (base, exponent) =>
  exponent === 0n ? 1n : (power((base * base) % P, exponent / 2n) * (exponent % 2n ? base : 1n)) % P;

export const dividedBy = (number, divisor) => (number * power(divisor, P - 2n)) % P;

/** Whether 16 bytes and their padding bit can have this value. One number in four can. */
export const isBlock = (number) => number >> 128n === 1n;
