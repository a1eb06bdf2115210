import { randomBytes } from 'snowmelt';
import { expect, test } from 'vitest';
import { expectRefusal } from './support/expect.js';

test('randomBytes fills every part of any length, afresh each time', () => {
  expect(randomBytes(0)).toHaveLength(0);
  expect(randomBytes(32)).not.toEqual(randomBytes(32));
  const long = randomBytes(200_000);
  expect(new Set(new BigUint64Array(long.buffer)).size).toBe(25_000);
});

test.each([-1, 1.5, Number.NaN, 2 ** 53, '32', undefined])('randomBytes refuses the length %s', (length) => {
  expectRefusal(() => randomBytes(length), 'INVALID_ARGUMENT', /length/);
});

test('randomBytes refuses more than an array can hold', () => {
  expectRefusal(() => randomBytes(2 ** 52), 'LIMIT_EXCEEDED');
});
