import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { WORDS } from '../../src/command/words.js';

test("the words of a generated passphrase have the published SHA-256 of BIP 39's english.txt", () => {
  const digest = createHash('sha256')
    .update(`${WORDS.join('\n')}\n`)
    .digest('hex');
  expect(digest).toBe('2f5eed53a4727b4bf8880d8f3f199efc90e58503646d9ff8eff3a2ed3b24dbda');
});
