import { expect, test } from 'vitest';
import { RFC_BLOCK, SNOW_V } from '../../demo/examples.js';
import { traceArx } from '../../demo/trace/arx.js';
import { CHACHA } from '../../demo/trace/arx-designs.js';
import { arxSeries, snowVSeries } from '../../demo/trace/checkpoints.js';
import { compare } from '../../demo/trace/compare.js';
import { Problem } from '../../demo/trace/hex-text.js';
import { traceSnowV } from '../../demo/trace/snow-v.js';
import { fromHex } from '../../demo/trace/words.js';

const same = (bytes) => bytes;
const reversed = (digits) => digits.match(/../g).reverse().join('');

function chacha({ key = same, nonce = same }) {
  return arxSeries(
    traceArx(CHACHA, {
      key: key(fromHex(RFC_BLOCK.key)),
      nonce: nonce(fromHex(RFC_BLOCK.nonce)),
      counter: 1,
      rounds: 20,
    }),
  );
}

const snowV = () => snowVSeries(traceSnowV({ key: fromHex(SNOW_V.key), nonce: fromHex(SNOW_V.nonce), gcm: false }));
const WORDS = `${RFC_BLOCK.mixed} ${RFC_BLOCK.final}`.split(' ');
const check = (words) => compare(words.join(' '), chacha, 'ends', 1);

test.each([
  ['spaces', WORDS.join(' ')],
  ['a C array in upper case', `{ ${WORDS.map((word) => `0X${word.toUpperCase()}`).join(',\r\n')}, };`],
  ['no leading zeros', `[${WORDS.map((word) => word.replace(/^0+/, '0x')).join(', ')}]`],
  ['one long string', WORDS.join('')],
  ['a dump of little-endian bytes', WORDS.map(reversed).join('').replace(/../g, '$&:')],
])("accepts the RFC's states written with %s", (_, text) => {
  expect(compare(text, chacha, 'ends', 1)).toMatchObject({ matching: 32, differsAt: undefined, extra: 0 });
});

test('names the first word that differs, with no hint unless it knows the cause', () => {
  expect(check(WORDS.with(21, '12345678').with(30, '00000000'))).toMatchObject({
    matching: 21,
    checkpoint: { name: 'the state after the feed-forward' },
    differsAt: 5,
    hint: undefined,
  });
});

test('hints at byte order in a word, in a whole value, and in how the key was read', () => {
  expect(check(WORDS.map(reversed)).hint).toMatch(/right bytes in reverse/);
  expect(compare(reversed(SNOW_V.outputs[2]), snowV, 'z', 1).hint).toMatch(/whole value is in reverse/);
  const bigEndian = chacha({ key: () => fromHex(RFC_BLOCK.key.replace(/.{8}/g, reversed)) })[3].checkpoints[1].words;
  expect(check(bigEndian).hint).toMatch(/reading the key as big-endian/);
});

test('says when right values were pasted in the wrong place', () => {
  expect(check(WORDS.slice(16)).hint).toMatch(/right for the state after the feed-forward/);
});

test('takes less or more than the sequence holds, or nothing', () => {
  expect([check(WORDS.slice(0, 3)), check([...WORDS, '11111111'])]).toMatchObject([
    { matching: 3, differsAt: undefined },
    { matching: 32, extra: 1 },
  ]);
  expect(compare(SNOW_V.outputs[1].slice(0, 10), snowV, 'z', 0).differsAt).toBeUndefined();
  expect(compare(' \n', chacha, 'ends', 0)).toBeUndefined();
});

test.each([
  ['61707865\nround', /“round”, on line 2/],
  ['161707865', /9 digits/],
])('explains what is wrong with %j', (text, message) => {
  expect(() => compare(text, chacha, 'ends', 0)).toThrow(Problem);
  expect(() => compare(text, chacha, 'ends', 0)).toThrow(message);
});
