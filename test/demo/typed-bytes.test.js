import { expect, test } from 'vitest';
import { Problem } from '../../demo/trace/hex-text.js';
import { bytesOfText } from '../../demo/trace/typed-bytes.js';
import { range } from '../support/bytes.js';

const COUNTING = range(32);
const WORDS = '0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c,\n0x13121110, 0x17161514, 0x1b1a1918, 0x1f1e1d1c';
const HEX = '000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f';

test.each([
  `{${COUNTING.join(', ')}}`,
  COUNTING.join(),
  `static const uint8_t key[32] = { /* the key */ ${COUNTING.join(', ')} }; // 256 bits`,
  `unsigned char key[] = {${HEX.replace(/../g, '0x$&, ')}};`,
  `uint32_t key[8] = {${WORDS.replace(/,/g, 'u,')}};`,
  `let key: [u32; 8] = [${WORDS}];`,
  `[${WORDS}]`,
  WORDS.replaceAll(',', ' '),
  `[${WORDS.split(',').map(Number)}]`,
  `byte[] key = new byte[] {${COUNTING.map((byte) => `(byte) ${byte}`)}};`,
  `const key = new Uint8Array([${COUNTING}]);`,
  `const key = Buffer.from('${HEX}', 'hex');`,
  `key = bytes([${COUNTING}])  # counting`,
  `KEY: bytes = bytes.fromhex("${HEX}")`,
  `key = bytes.fromhex('${HEX.slice(0, 32)}'\n  '${HEX.slice(32)}')`,
  'key = bytes(range(32))',
  `char key[33] = "${HEX.replace(/../g, '\\x$&')}";`,
  `0x${HEX}`,
  HEX.replace(/.{8}/g, '$& '),
  `Key = ${HEX.replace(/..(?!$)/g, '$&:')}`,
])('reads the key 0 to 31 from %s', (text) => {
  expect(bytesOfText(text)).toEqual(COUNTING);
});

test.each([
  ...[
    '00-01-0a-ff',
    '"00010AFF"',
    '\\x00\\x01\\x0a\\xff',
    "b'\\x00\\x01\\n\\xff'",
    "['0x0', '0x1', '0xa', '0xff']",
    '0 1 a ff',
    '00, 01, 0a, ff',
    '{0, 0x1, 10, -1}',
  ].map((text) => [text, [0, 1, 10, 255]]),
  ...['uint8_t nonce[4] = {0};', 'uint32_t nonce[1] = {0};', 'bytes(4)', "b'\\x00' * 4", '[0] * 4', '0 0 0 0'].map(
    (text) => [text, [0, 0, 0, 0]],
  ),
  ["key = b'a=#/'", [97, 61, 35, 47]],
  ['11 22 33', [0x11, 0x22, 0x33]],
  ['uint16_t cells[] = {0x5150, 2};', [0x50, 0x51, 2, 0]],
])('reads %s', (text, bytes) => {
  expect(bytesOfText(text)).toEqual(bytes);
});

test.each([
  [`${'0'.repeat(50)}o${'1'.repeat(13)}`, '“o” in “…00000000o11111111…”'],
  ['00\u200b11', 'U+200B'],
  ['AAECAwQ=', '“w” in “AAECAwQ=” is not hex'],
  [COUNTING.join(' '), 'could be decimal or hex'],
  ['uint8_t key[2] = {1, 256};', '256 does not fit in 8 bits'],
  ['[0x03020100, -5]', '-5 does not fit in 32 bits'],
])('refuses %s with its reason', (text, message) => {
  expect(() => bytesOfText(text)).toThrow(Problem);
  expect(() => bytesOfText(text)).toThrow(message);
});
