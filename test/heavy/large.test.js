import { createCipheriv } from 'node:crypto';
import { open, seal } from 'snowmelt';
import { nca5, nia2 } from 'snowmelt/5g';
import { aesGcmSiv } from 'snowmelt/aes';
import { chacha20, chacha20Poly1305 } from 'snowmelt/chacha';
import { expect, test } from 'vitest';
import { onEachEngine } from '../support/backends.js';
import { seeded, toHex } from '../support/bytes.js';

const [key, nonce] = [seeded(1).bytes(32), seeded(2).bytes(12)];
const LENGTH = 2 ** 31 + 70_001;
const STEP = 2 ** 24;
const pattern = seeded(3).bytes(STEP);
const buffer = Buffer.alloc(LENGTH + 16);

/** Compares with what `transform` makes of the pattern, a step at a time. */
function matches(bytes, transform = (piece) => piece) {
  for (let at = 0; at < LENGTH; at += STEP) {
    const piece = bytes.subarray(at, Math.min(LENGTH, at + STEP));
    if (Buffer.compare(piece, transform(pattern.subarray(0, piece.length))) !== 0) return false;
  }
  return true;
}

function filled() {
  for (let at = 0; at < LENGTH; at += STEP) buffer.set(pattern.subarray(0, LENGTH - at), at);
  return buffer.subarray(0, LENGTH);
}

onEachEngine('one buffer past 2 GiB', () => {
  test('is encrypted as OpenSSL does it', () => {
    const outside = createCipheriv('chacha20', key, Buffer.concat([Buffer.alloc(4), nonce]));
    expect(matches(chacha20.xor(key, nonce, filled(), { out: buffer }), (piece) => outside.update(piece))).toBe(true);
  });

  test('is sealed as OpenSSL does it, and opened', () => {
    const outside = createCipheriv('chacha20-poly1305', key, nonce, { authTagLength: 16 });
    const sealed = chacha20Poly1305.seal(key, nonce, filled(), { out: buffer });
    expect(matches(sealed, (piece) => outside.update(piece))).toBe(true);
    outside.final();
    expect(sealed.subarray(LENGTH)).toEqual(outside.getAuthTag());
    expect(matches(chacha20Poly1305.open(key, nonce, sealed, { out: buffer }))).toBe(true);
  });

  test('is sealed in two passes, to the tag that @noble/ciphers gives, and opened', () => {
    const sealed = aesGcmSiv.seal(key, nonce, filled(), { out: buffer });
    expect(toHex(sealed.subarray(LENGTH))).toBe('03888b09db17f6e5f6c33e75c55662e9');
    expect(matches(aesGcmSiv.open(key, nonce, sealed, { out: buffer }))).toBe(true);
  });

  test('goes through chunked encryption', () => {
    const opened = open(chacha20Poly1305, key, seal(chacha20Poly1305, key, filled()));
    expect([opened.length, matches(opened)]).toEqual([LENGTH, true]);
  });
});

onEachEngine("the longest data that 5G's algorithms take", () => {
  test('gets the tags that the model in test/support gives, which is too slow to ask here', () => {
    const [packet, bits, data] = [{ count: 0, bearer: 0, direction: 0 }, 2 ** 32 - 1, filled().subarray(0, 2 ** 29)];
    expect(toHex(nia2.tag(key.subarray(16), packet, data, { bits }))).toBe('462d0c00');
    const sealed = nca5.seal(key, packet, data, { bits, out: buffer });
    expect(toHex(sealed.subarray(-16))).toBe('b8f9c95e71d1207d6040d715f5cf5553');
    expect(nca5.open(key, packet, sealed, { bits, out: buffer }).at(-1)).toBe(pattern.at(-1) & 0xfe);
  });
});
