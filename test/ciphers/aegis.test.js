import { seal } from 'snowmelt';
import { aegis128L, aegis128LLongTag, aegis256, aegis256LongTag } from 'snowmelt/aegis';
import { describe, expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { hex } from '../support/bytes.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { vectorJson, vectorTest } from '../support/outside.js';

onEachBackend('AEGIS', () => {
  test("gives the standard's first examples, for 16 zeros", () => {
    const sealedBy = (aead) => {
      const [key, nonce] = ['1001', '100002'].map((start) => hex(start.padEnd(2 * aead.nonceLength, '0')));
      return aead.seal(key, nonce, new Uint8Array(16));
    };
    expectBytes(sealedBy(aegis128L), hex('c1c0e58bd913006feba00f4b3cc3594eabe0ece80c24868a226a35d16bdae37a'));
    expectBytes(sealedBy(aegis256), hex('754fc3d8c973246dcc6d741412a4b2363fe91994768b332ed7f570a19ec5896e'));
  });

  describe.each([
    { aead: aegis128L, file: 'aegis-128l', tagName: 'tag128' },
    { aead: aegis128LLongTag, file: 'aegis-128l', tagName: 'tag256' },
    { aead: aegis256, file: 'aegis-256', tagName: 'tag128' },
    { aead: aegis256LongTag, file: 'aegis-256', tagName: 'tag256' },
  ])('$aead.name', ({ aead, file, tagName }) => {
    vectorTest("passes the standard's vectors, and refuses its forgeries", async () => {
      const { cases } = await vectorJson(`aegis/${file}.json`);
      expect([cases.length, cases.filter(({ valid }) => !valid).length]).toEqual([9, 4]);
      for (const entry of cases) {
        const [key, nonce, aad] = [hex(entry.key), hex(entry.nonce), hex(entry.aad)];
        const sealed = hex(entry.ciphertext + entry[tagName]);
        if (!entry.valid) {
          expectRefusal(() => aead.open(key, nonce, sealed, { aad }), 'AUTH_FAILED');
          continue;
        }
        expectBytes(aead.seal(key, nonce, hex(entry.plaintext), { aad }), sealed);
        expectBytes(aead.open(key, nonce, sealed, { aad }), hex(entry.plaintext));
      }
    });
  });
});

test.each([aegis128LLongTag, aegis256LongTag])(
  'the stream format refuses $name, and names the AEADs that it takes',
  (aead) => {
    const key = new Uint8Array(aead.keyLengths[0]);
    expectRefusal(() => seal(aead, key, key), 'INVALID_ARGUMENT', /aegis128L, aegis256 .* but got aegis\w+LongTag/);
  },
);
