// What is particular to GCM-SIV. aead.test.js and packets.test.js run it too.
import { aesGcmSiv } from 'snowmelt/aes';
import { expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { concat, hex, range, seeded, toHex } from '../support/bytes.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { answered, once, oracle, oracleTest, vectorJson, vectorTest } from '../support/outside.js';

const toNumber = (block) => BigInt(`0x${toHex(block.toReversed())}`);
const toBlock = (number) => hex(number.toString(16).padStart(32, '0')).reverse();
const MODULUS = (1n << 128n) | (0xc2n << 120n) | 1n;

/** POLYVAL's product, a * b / x^128 (RFC 8452, section 3). */
function dot(a, b) {
  let product = 0n;
  for (let bit = 0n; bit < 128n; bit++) {
    if ((a >> bit) & 1n) product ^= b;
    product = (product & 1n ? product ^ MODULUS : product) >> 1n;
  }
  return product;
}

/** To the power 2^128 - 2. */
function invert(x) {
  const power = range(126).reduce((sofar) => dot(dot(sofar, sofar), x), x);
  return dot(power, power);
}

/**
 * The tag is the first counter. For a message of zeros, one block of aad is solved for a tag whose first word wraps at
 * each place in two of the widest batches.
 */
const wrapping = once(async () => {
  const random = seeded(2);
  const [key, nonce, data] = [random.bytes(16), random.bytes(12), new Uint8Array(16 * 100)];
  const derived = await oracle(
    'openssl.aesBlock',
    range(4).map((i) => [key, concat(Uint8Array.of(i, 0, 0, 0), nonce)]),
  );
  const [hashKey, messageKey] = [0, 2].map((i) => concat(derived[i].subarray(0, 8), derived[i + 1].subarray(0, 8)));
  const inverse = invert(toNumber(hashKey));
  const pastTheText = range(100).reduce((power) => dot(power, inverse), inverse);
  const lengths = 128n | (BigInt(8 * data.length) << 64n);
  const cases = [];
  for (let before = 0; before < 70; ) {
    const tag = concat(Uint8Array.of(255 - before, 255, 255, 255), random.bytes(12));
    const [block] = await oracle('openssl.aesInverseBlock', [[messageKey, tag]]);
    // Only a block whose last bit is clear is ever encrypted to a tag.
    if (block[15] & 0x80) continue;
    const sum = toNumber(block) ^ toNumber(nonce);
    cases.push({ key, nonce, data, tag, aad: toBlock(dot(dot(sum, inverse) ^ lengths, pastTheText)) });
    before++;
  }
  const answers = await oracle('pyca.aesGcmSiv', cases.map(toArguments));
  for (const [i, { tag }] of cases.entries()) expectBytes(answers[i].subarray(-16), tag, 'the tag that was aimed at');
  return cases.map((entry, i) => ({ ...entry, expected: answers[i] }));
});

const toArguments = ({ key, nonce, data, aad }) => [key, nonce, data, aad];

const fromNoble = answered(
  'noble.aesGcmSiv',
  (random = seeded(1)) =>
    [0, 1, 17, 1279, 1281, 2049, 16_385, 70_001].map((length, i) => ({
      key: random.bytes(16 << (i % 2)),
      nonce: random.bytes(12),
      data: random.bytes(length),
      aad: random.bytes(random.below(length + 2)),
    })),
  toArguments,
);

function expectBothWays(cases) {
  for (const { key, nonce, data, aad, expected } of cases) {
    expectBytes(aesGcmSiv.seal(key, nonce, data, { aad }), expected);
    expectBytes(aesGcmSiv.open(key, nonce, expected, { aad }), data);
  }
}

onEachBackend('aesGcmSiv', () => {
  vectorTest("passes RFC 8452's vectors", async () => {
    const { cases, counterWrap } = await vectorJson('aes-gcm-siv/rfc8452.json');
    expect([cases.length, counterWrap.length]).toEqual([48, 2]);
    expectBothWays(
      [...cases, ...counterWrap].map(({ key, nonce, plaintext, aad, sealed }) => ({
        key: hex(key),
        nonce: hex(nonce),
        data: hex(plaintext),
        aad: hex(aad),
        expected: hex(sealed),
      })),
    );
  });

  oracleTest('noble')('agrees with noble on long and odd lengths', async () => expectBothWays(await fromNoble()));

  oracleTest('pyca')('wraps its counter at 32 bits, in any lane, as OpenSSL does', async () =>
    expectBothWays(await wrapping()),
  );
});

test('aesGcmSiv refuses a key of 24 bytes, which its standard lacks', () => {
  const [key, nonce] = [new Uint8Array(24), new Uint8Array(12)];
  expectRefusal(() => aesGcmSiv.seal(key, nonce, key), 'INVALID_ARGUMENT', /^key .* 16 or 32 bytes/);
});

vectorTest("the product that these tests use gives RFC 8452's POLYVAL", async () => {
  const { key, input, result } = (await vectorJson('aes-gcm-siv/rfc8452.json')).polyval;
  const blocks = input.match(/.{32}/g).map((block) => toNumber(hex(block)));
  expectBytes(toBlock(blocks.reduce((sum, block) => dot(sum ^ block, toNumber(hex(key))), 0n)), hex(result));
});
