// What is particular to CCM. aead.test.js and packets.test.js run it too.
import { seal, withRandomNonce } from 'snowmelt';
import { aesCcmWith } from 'snowmelt/aes';
import { expect, test } from 'vitest';
import { currentBackend } from '../../src/engine/backends.js';
import { aesCcm } from '../../src/generated/aes_cbc_mac.js';
import { AAD_LENGTH, STEP_SET_KEY, STEP_START, STEP_TAG } from '../../src/generated/layout.js';
import { onEachBackend } from '../support/backends.js';
import { concat, hex, range, seeded } from '../support/bytes.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { answered, oracle, vectorJson, vectorTest } from '../support/outside.js';
import { expectTagsOf } from '../support/short-tags.js';

const ccm = aesCcmWith({ nonceLength: 13, tagLength: 16 });

/** The aad's length takes two bytes up to 0xfeff, and then six. The longest message fills the two bytes of its own length. */
const longCases = answered(
  'openssl.aesCcm',
  (random = seeded(1)) =>
    [...[0xfeff, 0xff00, 0xffff, 0x10000, 140_001].map((aad) => [21, aad]), [65_535, 14]].map(([data, aad]) => ({
      key: random.bytes(16),
      nonce: random.bytes(13),
      data: random.bytes(data),
      aad: random.bytes(aad),
    })),
  ({ key, nonce, data, aad }) => [key, nonce, data, aad],
);

onEachBackend('aesCcmWith', () => {
  vectorTest.each([
    ['rfc3610', 24, 0],
    ['cavp', 312, 48],
  ])('passes the vectors of %s, and refuses its forgeries', async (file, ...counts) => {
    const { cases } = await vectorJson(`aes-ccm/${file}.json`);
    expect([cases.length, cases.filter(({ valid }) => !valid).length]).toEqual(counts);
    for (const entry of cases) {
      const [key, nonce, aad, sealed] = [entry.key, entry.nonce, entry.aad, entry.ciphertext + entry.tag].map(hex);
      const aead = aesCcmWith({ nonceLength: nonce.length, tagLength: entry.tag.length / 2 });
      if (!entry.valid) {
        expectRefusal(() => aead.open(key, nonce, sealed, { aad }), 'AUTH_FAILED');
        continue;
      }
      expectBytes(aead.seal(key, nonce, hex(entry.plaintext), { aad }), sealed);
      expectBytes(aead.open(key, nonce, sealed, { aad }), hex(entry.plaintext));
    }
  });

  test.each(range(7).map((i) => 7 + i))(
    'agrees with OpenSSL on nonces of %i bytes, with every length of tag',
    async (nonceLength) => {
      for (const tagLength of [4, 6, 8, 10, 12, 14, 16]) {
        // Past 255 blocks, the counter carries into its second byte.
        const longest = tagLength === 6 ? 17_000 : 300;
        await expectTagsOf(aesCcmWith({ nonceLength, tagLength }), 'openssl.aesCcm', [0, 1, 64, longest]);
      }
    },
  );

  // No outside library takes so much in a test, so the request only states the length, and OpenSSL gives the CBC-MAC.
  test.each([
    [2 ** 32 - 1, 'fffeffffffff'],
    [2 ** 32, 'ffff0000000100000000'],
    [2 ** 40 + 5, 'ffff0000010000000005'],
  ])('begins aad of %i bytes with %s, as SP 800-38C says', async (aadLength, prefix) => {
    const [key, nonce, tag] = [seeded(2).bytes(16), new Uint8Array(13), new Uint8Array(16)];
    const block = (start) => hex(start.padEnd(32, '0'));
    const [chained] = await oracle('openssl.aesCbc', [[key, block(''), concat(block('79'), block(prefix))]]);
    const [mask] = await oracle('openssl.aesBlock', [[key, block('01')]]);
    currentBackend()
      .doorTo(aesCcm.family)
      .call(aesCcm, 0, (workspace) => {
        workspace.setKey(key);
        workspace.setNonce(nonce);
        workspace.setWide(AAD_LENGTH, aadLength);
        workspace.runThroughWindow(STEP_SET_KEY | STEP_START | STEP_TAG, new Uint8Array(0), tag);
      });
    expectBytes(
      tag,
      mask.map((byte, i) => byte ^ chained[16 + i]),
    );
  });

  test('agrees with OpenSSL on long aad, and on the longest message of a 13-byte nonce', async () => {
    for (const { key, nonce, data, aad, expected } of await longCases()) {
      expectBytes(ccm.seal(key, nonce, data, { aad }), expected);
      expectBytes(ccm.open(key, nonce, expected, { aad }), data);
    }
  });
});

test('a message too long for its length field is refused before anything is written', () => {
  const [key, nonce, data, out] = [16, 13, 65_536, 70_000].map((length) => new Uint8Array(length));
  const packets = [
    { nonce: nonce.with(0, 1), data: key, out: out.subarray(0, 32) },
    { nonce, data, out: out.subarray(32) },
  ];
  expectRefusal(() => ccm.seal(key, nonce, data, { out }), 'LIMIT_EXCEEDED', /65535 bytes at most/);
  expectRefusal(() => ccm.withKey(key).sealMany(packets), 'LIMIT_EXCEEDED', /packets\[1\]/);
  expectRefusal(() => withRandomNonce(ccm).seal(key, data), 'LIMIT_EXCEEDED');
  expect(out.some(Boolean)).toBe(false);
});

test('aesCcmWith needs both lengths, and refuses those that CCM lacks', () => {
  for (const nonceLength of [undefined, 6, 14, 12.5, '13'])
    expectRefusal(() => aesCcmWith({ nonceLength, tagLength: 8 }), 'INVALID_ARGUMENT', /^nonceLength/);
  for (const tagLength of [undefined, 0, 2, 5, 15, 18, 64, '8'])
    expectRefusal(() => aesCcmWith({ nonceLength: 13, tagLength }), 'INVALID_ARGUMENT', /^tagLength/);
  expectRefusal(() => aesCcmWith(), 'INVALID_ARGUMENT', /^nonceLength/);
});

test('the stream format refuses CCM, and so does withRandomNonce if its nonce is short', () => {
  const key = new Uint8Array(16);
  expectRefusal(() => seal(ccm, key, key), 'INVALID_ARGUMENT', /but got aesCcmWith/);
  expectRefusal(() => withRandomNonce(aesCcmWith({ nonceLength: 11, tagLength: 16 })), 'INVALID_ARGUMENT', /12 bytes/);
});
