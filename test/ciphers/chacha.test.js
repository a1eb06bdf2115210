import * as chacha from 'snowmelt/chacha';
import { expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { hex, range, toHex, utf8 } from '../support/bytes.js';
import { expectBytes } from '../support/expect.js';
import { vectorJson, vectorTest, vectorText } from '../support/outside.js';

const { chacha20, xchacha20, chacha20Poly1305, xchacha20Poly1305 } = chacha;
const SUNSCREEN = utf8(
  "Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, sunscreen would be it.",
);

function checkStream(cipher, { key, nonce, counter = 0, plaintext, ciphertext }) {
  const data = plaintext === undefined ? new Uint8Array(ciphertext.length / 2) : hex(plaintext);
  expectBytes(cipher.xor(hex(key), hex(nonce), data, { position: 64n * BigInt(counter) }), hex(ciphertext));
}

function checkAead(aead, { key, nonce, aad, plaintext, ciphertext, tag }) {
  expectBytes(aead.seal(hex(key), hex(nonce), hex(plaintext), { aad: hex(aad) }), hex(ciphertext + tag));
  expectBytes(aead.open(hex(key), hex(nonce), hex(ciphertext + tag), { aad: hex(aad) }), hex(plaintext));
}

onEachBackend('ChaCha', () => {
  test("encrypts RFC 8439's example in 2.4.2", () => {
    const result = toHex(
      chacha20.xor(Uint8Array.from(range(32)), hex('000000000000004a00000000'), SUNSCREEN, { position: 64 }),
    );
    expect(result).toMatch(/^6e2e359a2568f98041ba0728dd0d6981[0-9a-f]{160}5af90bbf74a35be6b40b8eedf2785e42874d$/);
  });

  test("seals RFC 8439's example in 2.8.2", () => {
    const key = Uint8Array.from(range(32), (i) => 0x80 + i);
    const sealed = chacha20Poly1305.seal(key, hex('070000004041424344454647'), SUNSCREEN, {
      aad: hex('50515253c0c1c2c3c4c5c6c7'),
    });
    expect(toHex(sealed)).toMatch(/^d31a8d34648e60db7b86afbc53ef7ec2[0-9a-f]{196}1ae10b594f09e26a7e902ecbd0600691$/);
  });

  vectorTest('passes the blocks, encryptions and one-time keys of RFC 8439', async () => {
    const { block, encrypt } = await vectorJson('chacha20/rfc8439.json');
    const { keyGeneration } = await vectorJson('poly1305/rfc8439.json');
    const cases = [...block, ...encrypt, ...keyGeneration];
    expect(cases).toHaveLength(14);
    for (const entry of cases) checkStream(chacha20, { ciphertext: entry.keystream ?? entry.oneTimeKey, ...entry });
  });

  vectorTest('passes the AEAD vectors of RFC 8439', async () => {
    const cases = await vectorJson('chacha20-poly1305/rfc8439.json');
    expect(cases).toHaveLength(2);
    for (const entry of cases) checkAead(chacha20Poly1305, entry);
  });

  vectorTest('passes the vectors of the XChaCha draft', async () => {
    const { hchacha20, stream, aead } = await vectorJson('xchacha20/draft-irtf-cfrg-xchacha-03.json');
    expect([hchacha20.length, stream.length, aead.length]).toEqual([1, 2, 1]);
    for (const entry of stream) checkStream(xchacha20, entry);
    checkAead(xchacha20Poly1305, aead[0]);
    const [{ key, nonce, subkey }] = hchacha20;
    const underSubkey = chacha20.xor(hex(subkey), new Uint8Array(12), new Uint8Array(64));
    checkStream(xchacha20, { key, nonce: nonce + '00'.repeat(8), ciphertext: toHex(underSubkey) });
  });

  vectorTest("passes Strömbergson's vectors for the original layout", async () => {
    const text = await vectorText('chacha-original/chacha_testvectors.txt');
    const bytes = '((?:\\s*0x[0-9a-f]{2}\\b)+)';
    const pattern = `Key:${bytes}\\s*IV:${bytes}\\s*Rounds: (\\d+)[^]*?block 0:${bytes}\\s*Keystream block 1:${bytes}`;
    const cases = [...text.matchAll(new RegExp(pattern, 'g'))];
    expect(cases).toHaveLength(48);
    for (const [, key, nonce, rounds, first, second] of cases) {
      checkStream(chacha[`chacha${rounds}Original`], { key, nonce, ciphertext: toHex(hex(first + second)) });
    }
  });

  vectorTest("passes Crypto++'s vectors for a counter that carries", async () => {
    const cases = await vectorJson('chacha-original/counter-carry.json');
    expect(cases).toHaveLength(10);
    for (const { rounds, blockCounter, keystream, ...entry } of cases) {
      checkStream(chacha[`chacha${rounds}Original`], { ...entry, counter: `0x${blockCounter}`, ciphertext: keystream });
    }
  });
});
