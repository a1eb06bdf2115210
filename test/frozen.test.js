import { expect, test } from 'vitest';
import { readFixture } from '#host';
import { onEachBackend } from './support/backends.js';
import { frozenMismatches, OPENERS } from './support/frozen.js';

const frozen = JSON.parse(await readFixture('frozen.json', 'utf8'));

test('every cipher and format has a frozen ciphertext', () => {
  expect(Object.keys(frozen).sort()).toEqual(Object.keys(OPENERS).sort());
});

onEachBackend('frozen ciphertexts', () => {
  test('open whole', async () => {
    expect(await frozenMismatches(frozen)).toEqual([]);
  });
});
