import { equalBytes } from 'snowmelt';
import { expect, test } from 'vitest';
import { onEachBackend } from './support/backends.js';
import { detach, range, seeded, withBitFlipped } from './support/bytes.js';
import { expectRefusal } from './support/expect.js';

onEachBackend('equalBytes', () => {
  test('finds a difference in any byte', () => {
    for (const length of [...range(40), 8192, 8193, 30_000]) {
      const bytes = seeded(length).bytes(length);
      expect(equalBytes(bytes, bytes.slice().buffer)).toBe(true);
      for (const at of length < 40 ? range(length) : [0, 8191, length - 1]) {
        expect(equalBytes(bytes, withBitFlipped(bytes, 8 * at + (at % 8)))).toBe(false);
      }
    }
  });

  test('is false for unequal lengths', () => {
    expect(equalBytes(new Uint8Array(4), new Uint8Array(5))).toBe(false);
    expect(equalBytes(new Uint8Array(1), new Uint8Array(0))).toBe(false);
  });

  test('refuses what is not bytes instead of calling it equal', () => {
    for (const bad of ['', undefined, detach(new Uint8Array(4))])
      expectRefusal(() => equalBytes(bad, bad), 'INVALID_ARGUMENT');
  });
});
