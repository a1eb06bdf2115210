import { SnowmeltError } from 'snowmelt';
import { expect } from 'vitest';

/** Far quicker than `toEqual` on long arrays, and names the first byte that differs. */
export function expectBytes(actual, expected, label = 'bytes') {
  if (actual.length !== expected.length) expect(actual.length, `${label}: length`).toBe(expected.length);
  for (let i = 0; i < expected.length; i++) {
    if (actual[i] !== expected[i]) expect(actual[i], `${label}: byte ${i} of ${expected.length}`).toBe(expected[i]);
  }
}

/** `codes` is one code or a list of acceptable ones. */
export function expectError(error, codes, message = /./) {
  expect(error).toBeInstanceOf(SnowmeltError);
  expect([codes].flat(), error.message).toContain(error.code);
  expect(error.message).toMatch(message);
}

export function expectRefusal(act, codes, message) {
  let error;
  try {
    act();
  } catch (thrown) {
    error = thrown;
  }
  expectError(error, codes, message);
}

/** What a promise rejects with, or undefined. */
export const rejection = (promise) =>
  promise.then(
    () => undefined,
    (reason) => reason,
  );
