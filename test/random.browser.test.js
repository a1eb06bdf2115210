import { randomBytes } from 'snowmelt';
import { onTestFinished, test, vi } from 'vitest';
import { expectRefusal } from './support/expect.js';

test.each([undefined, null, {}])('a crypto global of %s is UNSUPPORTED, and gives no bytes', (crypto) => {
  vi.stubGlobal('crypto', crypto);
  onTestFinished(() => vi.unstubAllGlobals());
  expectRefusal(() => randomBytes(1), 'UNSUPPORTED', /getRandomValues/);
});
