// AES-GCM with other lengths of nonce and tag. NIST's vectors for them are in aes.test.js.
import { SealStream, seal } from 'snowmelt';
import { aesGcm, aesGcmWith } from 'snowmelt/aes';
import { expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { concat, hex, range, seeded, toHex } from '../support/bytes.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { answered, once, oracle } from '../support/outside.js';
import { expectTagsOf } from '../support/short-tags.js';

const everyLength = answered(
  'openssl.aesGcm',
  (random = seeded(1)) =>
    range(128).map((i) => ({
      key: random.bytes(random.pick([16, 24, 32])),
      nonce: random.bytes(i + 1),
      data: random.bytes(random.below(1500)),
      aad: random.bytes(random.below(40)),
    })),
  ({ key, nonce, data, aad }) => [key, nonce, data, aad],
);

const toNumber = (block) => BigInt(`0x${toHex(block)}`);
const toBlock = (number) => hex(number.toString(16).padStart(32, '0'));

/** In GHASH's field (SP 800-38D, 6.3). */
function multiply(x, y) {
  let product = 0n;
  for (let [bit, power] = [127n, y]; bit >= 0n; bit--) {
    if ((x >> bit) & 1n) product ^= power;
    power = (power >> 1n) ^ ((power & 1n) * (0xe1n << 120n));
  }
  return product;
}

/** x to the power 2^128 - 2. */
const invert = (x) => {
  const power = range(126).reduce((sofar) => multiply(multiply(sofar, sofar), x), x);
  return multiply(power, power);
};

/**
 * A 16-byte nonce N gives the first counter (N * H + 128) * H, which is solved here for counters whose last word
 * wraps at each place in two of the widest batches, and in a long message.
 */
const wrapping = once(async () => {
  const random = seeded(2);
  const [key, aad] = [random.bytes(16), random.bytes(3)];
  const inverse = invert(toNumber((await oracle('openssl.aesBlock', [[key, new Uint8Array(16)]]))[0]));
  const cases = [...range(70), 1023, 1024, 1500].map((before) => {
    const prefix = random.bytes(12);
    const counter = (toNumber(prefix) << 32n) + 0xffffffffn - BigInt(before);
    const nonce = toBlock(multiply(multiply(counter, inverse) ^ 128n, inverse));
    return { key, nonce, aad, before, prefix, data: new Uint8Array(17 * before + 1200) };
  });
  const answers = await oracle(
    'openssl.aesGcm',
    cases.map(({ nonce, data }) => [key, nonce, data, aad]),
  );
  const wrapped = await oracle(
    'openssl.aesBlock',
    cases.map(({ prefix }) => [key, concat(prefix, new Uint8Array(4))]),
  );
  // Shows that each counter does wrap where it was meant to.
  for (const [i, { before }] of cases.entries())
    expectBytes(answers[i].subarray(16 * before, 16 * before + 16), wrapped[i]);
  return cases.map((entry, i) => ({ ...entry, expected: answers[i] }));
});

async function checkBothWays(cases) {
  for (const { key, nonce, data, aad, expected } of await cases()) {
    const gcm = aesGcmWith({ nonceLength: nonce.length });
    expectBytes(gcm.seal(key, nonce, data, { aad }), expected);
    expectBytes(gcm.open(key, nonce, expected, { aad }), data);
    expectBytes(gcm.withKey(key).sealMany([{ nonce, data, aad }])[0], expected);
  }
}

onEachBackend('aesGcmWith', () => {
  test('agrees with OpenSSL on every length of nonce', () => checkBothWays(everyLength));

  test.each([12, 13, 14, 15, 16])('agrees with OpenSSL on tags of %i bytes, and checks each byte', (tagLength) =>
    expectTagsOf(aesGcmWith({ tagLength }), 'openssl.aesGcm'),
  );

  test('wraps its counter at 32 bits, in any lane, as OpenSSL does', () => checkBothWays(wrapping));
});

test('aesGcmWith refuses a length out of range, and then nonces of any other', () => {
  for (const options of [16, ...[0, 129, 1.5, '16'].map((nonceLength) => ({ nonceLength }))])
    expectRefusal(() => aesGcmWith(options), 'INVALID_ARGUMENT', /nonceLength|options/);
  const bytes = new Uint8Array(16);
  expectRefusal(
    () => aesGcmWith({ nonceLength: 16 }).seal(bytes, bytes.subarray(4), bytes),
    'INVALID_ARGUMENT',
    /^nonce/,
  );
});

test('aesGcmWith has the lengths of aesGcm by default, and refuses a tag of under 12 bytes or over 16', () => {
  const { nonceLength, tagLength } = aesGcm;
  for (const options of [undefined, {}]) expect(aesGcmWith(options)).toMatchObject({ nonceLength, tagLength });
  for (const tagLength of [0, 8, 11, 17, 96, 12.5, '12', null])
    expectRefusal(() => aesGcmWith({ tagLength }), 'INVALID_ARGUMENT', /^tagLength/);
});

test.each([12, 16])('the chunked format refuses aesGcmWith nonces of %i bytes', (nonceLength) => {
  const [gcm, key] = [aesGcmWith({ nonceLength }), new Uint8Array(32)];
  for (const act of [() => seal(gcm, key, key), () => new SealStream(gcm, key)])
    expectRefusal(act, 'INVALID_ARGUMENT', /aead/);
});

test('a nonce of another length is refused with a pointer to aesGcmWith', () => {
  const [key, nonce, data] = [32, 16, 20].map((length) => new Uint8Array(length));
  const keyed = aesGcm.withKey(key);
  for (const act of [
    () => aesGcm.open(key, nonce, data),
    () => keyed.seal(nonce, data),
    () => keyed.openMany([{ nonce, data }]),
  ])
    expectRefusal(act, 'INVALID_ARGUMENT', /got 16 bytes.*aesGcmWith/);
});
