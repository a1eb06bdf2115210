// No test can reach the real limits by encrypting, so these pose as long, or shrink the limit.
import { nca4, nea2, nea4, nia2, nia5 } from 'snowmelt/5g';
import { aesCcmWith, aesKeyWrap, aesKeyWrapPadded, aesSiv } from 'snowmelt/aes';
import { describe, expect, test } from 'vitest';
import { defineStreamCipher } from '../../src/ciphers/stream-cipher.js';
import { snowV } from '../../src/generated/snow_v.js';
import { AEADS, STREAM_CIPHERS } from '../support/catalogue.js';
import { expectRefusal } from '../support/expect.js';

const posingAs = (length) => Object.defineProperty(new Uint8Array(1), 'length', { value: length });
const keyAndNonce = (cipher) => [new Uint8Array(cipher.keyLengths.at(-1)), new Uint8Array(cipher.nonceLength)];

/** An `out` that is too short shows that a length got past the limit's check, without any work being done. */
const TOO_SHORT = { out: new Uint8Array(1) };

const LIMITS = [
  [/^aegis/, 2 ** 52],
  [/GcmSiv/, 2 ** 36],
  [/Ccm.*: 13,/, 65_535],
  [/Ccm.*: 12,/, 2 ** 24 - 1],
  [/Ccm.*: 11,/, 2 ** 32 - 1],
  [/Gcm|Ccm/, 2 ** 36 - 32],
  [/chacha/, 2 ** 38 - 64],
];

const OTHER_CCMS = [7, 10, 11, 13].map((nonceLength) => aesCcmWith({ nonceLength, tagLength: 4 }));

describe.each([...AEADS.map(({ aead }) => aead), ...OTHER_CCMS])('$name', (aead) => {
  const { name } = aead;
  const [, limit] = LIMITS.find(([pattern]) => pattern.test(name));

  test(`takes ${limit} bytes and no more`, () => {
    for (const [call, tag] of [
      [aead.seal, 0],
      [aead.open, aead.tagLength],
    ]) {
      expectRefusal(() => call(...keyAndNonce(aead), posingAs(limit + tag), TOO_SHORT), 'INVALID_ARGUMENT', /^out/);
      expectRefusal(() => call(...keyAndNonce(aead), posingAs(limit + tag + 1), TOO_SHORT), 'LIMIT_EXCEEDED');
    }
  });
});

test('aesSiv takes 2^35 bytes and no more', () => {
  for (const [call, limit] of [
    [aesSiv.seal, 2 ** 35],
    [aesSiv.open, 2 ** 35 + 16],
  ]) {
    expectRefusal(() => call(new Uint8Array(32), posingAs(limit), TOO_SHORT), 'INVALID_ARGUMENT', /^out/);
    expectRefusal(() => call(new Uint8Array(32), posingAs(limit + 1), TOO_SHORT), 'LIMIT_EXCEEDED');
  }
});

test("5G's algorithms take 2^32 - 1 bits and no more", () => {
  const [key, packet, long] = [new Uint8Array(32), { count: 0, bearer: 0, direction: 0 }, posingAs(2 ** 29)];
  for (const call of [
    (options) => nea2.xor(key.subarray(16), packet, long, options),
    (options) => nea4.xor(key, packet, long, options),
    (options) => nca4.seal(key, packet, long, options),
    (options) => nca4.open(key, packet, posingAs(2 ** 29 + 16), options),
    ({ bits, out }) => nca4.seal(key, packet, key, { aad: long, aadBits: bits, out }),
  ]) {
    expectRefusal(() => call({ ...TOO_SHORT, bits: 2 ** 32 - 1 }), 'INVALID_ARGUMENT', /^out/);
    for (const bits of [undefined, 2 ** 32]) expectRefusal(() => call({ ...TOO_SHORT, bits }), 'LIMIT_EXCEEDED');
  }
  expectRefusal(() => nia2.tag(key.subarray(16), packet, long), 'LIMIT_EXCEEDED');
  expectRefusal(() => nia5.verify(key, packet, long, key.subarray(16)), 'LIMIT_EXCEEDED');
});

test('key wrap refuses 2^32 bytes', () => {
  for (const { wrap, unwrap } of [aesKeyWrap, aesKeyWrapPadded]) {
    expectRefusal(() => wrap(new Uint8Array(32), posingAs(2 ** 32)), 'LIMIT_EXCEEDED');
    expectRefusal(() => unwrap(new Uint8Array(32), posingAs(2 ** 32 + 16)), 'LIMIT_EXCEEDED');
  }
});

test.each(STREAM_CIPHERS.filter(({ log2Bytes }) => !log2Bytes))('$name gives 2^53 bytes and no more', ({ cipher }) => {
  const keystream = cipher.create(...keyAndNonce(cipher));
  keystream.update(new Uint8Array(3));
  expectRefusal(() => keystream.update(posingAs(2 ** 53 - 3), TOO_SHORT), 'INVALID_ARGUMENT', /^out/);
  expectRefusal(() => keystream.update(posingAs(2 ** 53 - 2), TOO_SHORT), 'LIMIT_EXCEEDED');
});

test('a cipher that cannot seek counts its bytes across updates', () => {
  const cipher = defineStreamCipher({
    name: 'short',
    algorithm: snowV,
    keyLengths: [32],
    nonceLength: 16,
    log2Bytes: 7,
  });
  const keystream = cipher.create(...keyAndNonce(cipher));
  expect([keystream.update(new Uint8Array(100)).length, keystream.update(new Uint8Array(28)).length]).toEqual([
    100, 28,
  ]);
  expectRefusal(() => keystream.update(new Uint8Array(1)), 'LIMIT_EXCEEDED');
  expectRefusal(() => cipher.xor(...keyAndNonce(cipher), new Uint8Array(129)), 'LIMIT_EXCEEDED');
});
