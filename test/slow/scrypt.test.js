import { encrypt } from 'snowmelt/age';
import { expect, test, vi } from 'vitest';
import { currentBackend } from '../../src/engine/backends.js';
import { scrypt } from '../../src/hashes/scrypt.js';
import { onEachEngine } from '../support/backends.js';
import { hex, toHex } from '../support/bytes.js';
import { vectorJson, vectorTest } from '../support/outside.js';
import { finished } from '../support/tasks.js';

onEachEngine('scrypt', (backend) => {
  test('gives its memory back: at once with the addon, and at a collection in wasm', async () => {
    const isBelow = (limit) => () => {
      if (backend === 'wasm') globalThis.gc();
      expect(process.memoryUsage.rss()).toBeLessThan(limit);
    };
    const check = isBelow(process.memoryUsage.rss() + 64 * 2 ** 20);
    await encrypt('hi', { passphrase: 'x' });
    if (backend === 'wasm') await vi.waitFor(check, 5000);
    else check();
  });

  vectorTest("passes RFC 7914's 1 GiB case", async () => {
    const { password, salt, N, r, p, output } = (await vectorJson('scrypt/rfc7914.json')).scrypt[3];
    expect(
      toHex(await finished(scrypt(currentBackend(), 1, hex(password), hex(salt), { log2N: Math.log2(N), r, p }, 64))),
    ).toBe(output);
  });
});
