import { sosemanuk } from 'snowmelt/sosemanuk';
import { expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { concat, hex, range, toHex } from '../support/bytes.js';
import { checkEstream, estreamCases } from '../support/estream.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { once, vectorJson, vectorTest } from '../support/outside.js';

const zeroFilled = (bytes, length) => concat(bytes, new Uint8Array(length - bytes.length));

/** The vectors also use keys and IVs that the design does not allow; these are their equivalents. */
const padded = ({ key, nonce, ...rest }) => ({
  key: key.length < 16 ? zeroFilled(concat(key, Uint8Array.of(1)), 32) : key,
  nonce: zeroFilled(nonce, 16),
  ...rest,
});

const estream = once(() => estreamCases('sosemanuk/sosemanuk_test_vec.txt'));

onEachBackend('SOSEMANUK', () => {
  test("gives the start of its designers' second example", () => {
    const [key, nonce] = [hex('00112233445566778899aabbccddeeff'), hex('8899aabbccddeeff0011223344556677')];
    expect(toHex(sosemanuk.xor(key, nonce, new Uint8Array(16)))).toBe('fa61dbeb71178131a77c714bd2eabf4e');
  });

  vectorTest('passes the eSTREAM vectors', async () => {
    expect(await estream()).toHaveLength(2224);
    for (const entry of await estream()) checkEstream(sosemanuk, padded(entry));
  });

  vectorTest("passes the submission's vectors", async () => {
    const cases = await vectorJson('sosemanuk/submission.json');
    expect(cases).toHaveLength(2);
    for (const entry of cases) {
      const { key, nonce } = padded({ key: hex(entry.key), nonce: hex(entry.iv) });
      expectBytes(sosemanuk.xor(key, nonce, new Uint8Array(160)), hex(entry.keystream));
    }
  });

  test('takes keys of 16 to 32 bytes, and no shorter', () => {
    expect(sosemanuk.keyLengths).toEqual(range(17).map((i) => 16 + i));
    expectRefusal(() => sosemanuk.create(new Uint8Array(15), new Uint8Array(16)), 'INVALID_ARGUMENT', /16 to 32/);
  });
});
