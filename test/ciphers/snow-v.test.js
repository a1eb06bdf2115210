import { snowV, snowVGcm } from 'snowmelt/snow-v';
import { expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { hex } from '../support/bytes.js';
import { expectBytes } from '../support/expect.js';
import { vectorJson, vectorTest } from '../support/outside.js';

onEachBackend('SNOW-V', () => {
  test("gives the paper's first keystream word and first tag, for a zero key and IV", () => {
    const [key, iv] = [new Uint8Array(32), new Uint8Array(16)];
    expectBytes(snowV.xor(key, iv, iv), hex('69ca6daf9ae3b72db134a85a837e419d'));
    expectBytes(snowVGcm.seal(key, iv, new Uint8Array(0)), hex('029a624cdaa4d46cb9a0ef4046956c9f'));
  });

  vectorTest("passes the paper's keystream vectors", async () => {
    const cases = await vectorJson('snow-v/keystream.json');
    expect(cases).toHaveLength(3);
    for (const { key, iv, keystream } of cases)
      expectBytes(snowV.xor(hex(key), hex(iv), new Uint8Array(128)), hex(keystream));
  });

  vectorTest("passes the paper's GCM vectors", async () => {
    const cases = await vectorJson('snow-v/gcm.json');
    expect(cases).toHaveLength(6);
    for (const { key, iv, aad, plaintext, ciphertext, tag } of cases) {
      expectBytes(snowVGcm.seal(hex(key), hex(iv), hex(plaintext), { aad: hex(aad) }), hex(ciphertext + tag));
      expectBytes(snowVGcm.open(hex(key), hex(iv), hex(ciphertext + tag), { aad: hex(aad) }), hex(plaintext));
    }
  });
});
