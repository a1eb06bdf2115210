import { encrypt } from 'snowmelt/age';
import { argon2id, scrypt, verifyPassword } from 'snowmelt/kdf';
import { expect, test, vi } from 'vitest';
import { onEachEngine } from '../support/backends.js';
import { hex, toHex } from '../support/bytes.js';
import { onEveryBackend } from '../support/every-backend.js';
import { vectorJson, vectorTest } from '../support/outside.js';

onEachEngine('a password hash', (backend) => {
  test.each([
    ['scrypt', () => encrypt('hi', { passphrase: 'x' })],
    ['Argon2id', () => argon2id('x', new Uint8Array(16), 32, { memoryKiB: 2 ** 18, passes: 1, lanes: 2 })],
  ])('by %s gives its memory back: at once with the addon, and at a collection in wasm', async (_, derive) => {
    const isBelow = (limit) => () => {
      if (backend === 'wasm') globalThis.gc();
      expect(process.memoryUsage.rss()).toBeLessThan(limit);
    };
    const check = isBelow(process.memoryUsage.rss() + 64 * 2 ** 20);
    await derive();
    if (backend === 'wasm') await vi.waitFor(check, 60_000);
    else check();
  });

  vectorTest("by scrypt passes RFC 7914's 1 GiB case", async () => {
    const { password, salt, N, r, p, output } = (await vectorJson('scrypt/rfc7914.json')).scrypt[3];
    expect(toHex(await scrypt(hex(password), hex(salt), 64, { N, r, p }))).toBe(output);
  });
});

onEveryBackend('Argon2', () => {
  vectorTest("verifies the reference code's strings and the format's own example", async () => {
    const { cases } = await vectorJson('argon2-strings/strings.json');
    expect(cases).toHaveLength(22);
    for (const { string, password, secret } of cases)
      expect(await verifyPassword(string, hex(password), { secret: secret && hex(secret) }), string).toBe(true);
  });

  vectorTest("passes the reference code's cases, of up to 256 MiB", async () => {
    const { argon2id: cases } = await vectorJson('argon2/reference.json');
    expect(cases).toHaveLength(8);
    for (const { password, salt, memoryKiB, passes, lanes, tag } of cases)
      expect(toHex(await argon2id(hex(password), hex(salt), 32, { memoryKiB, passes, lanes }))).toBe(tag);
  });
});
