import { x25519 } from 'snowmelt/x25519';
import { expect, test } from 'vitest';
import { hasLowOrder } from '../../src/keys/low-order.js';
import { onEachBackend } from '../support/backends.js';
import { atOffset, detach, hex, range, seeded, toHex } from '../support/bytes.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { answered, oracleTest, vectorJson, vectorTest } from '../support/outside.js';
import { foreignCopy } from '../support/realm.js';
import { iterate } from '../support/x25519.js';

const P = 2n ** 255n - 19n;
const encode = (value) => hex(value.toString(16).padStart(64, '0')).reverse();
const withTopBit = (values) => values.flatMap((value) => [value, value + 2n ** 255n]);

/** Every encoding of a point of order 1, 2, 4 or 8, on the curve or its twist. */
const LOW_ORDER = withTopBit([
  0n,
  1n,
  P - 1n,
  P,
  P + 1n,
  0x00b8495f16056286fdb1329ceb8d09da6ac49ff1fae35616aeb8413b7c7aebe0n,
  0x57119fd0dd4e22d8868e1c58c45c44045bef839c55b1d0b1248c50a3bc959c5fn,
]);

/** Around zero and p, and around every power of two, where limbs of any width end. */
const EDGES = [
  ...withTopBit(range(17).flatMap((i) => [BigInt(i + 2), P - BigInt(i + 2), P + BigInt(i + 2)])),
  ...range(252).flatMap((i, _, __, power = 2n ** BigInt(i + 3)) => [power, power - 1n, P - power]),
];

function makeCases(random = seeded(1)) {
  const scalar = () =>
    random.pick([random.bytes(32), random.bytes(32), new Uint8Array(32), new Uint8Array(32).fill(255)]);
  const points = [...[...LOW_ORDER, ...EDGES].map(encode), ...range(200).map(() => random.bytes(32))];
  return points.map((point) => ({ secretKey: scalar(), point }));
}

const ORACLES = ['openssl.x25519', 'sodium.x25519', 'cryptopp.x25519'].map((name) => [
  name,
  answered(name, makeCases, ({ secretKey, point }) => [secretKey, point]),
]);

oracleTest('sodium.x25519')(
  'the list of points of low order holds exactly those that libsodium takes to zero',
  async () => {
    for (const { point, expected } of await ORACLES[1][1]()) {
      expect(hasLowOrder(point), toHex(point)).toBe(expected.every((byte) => byte === 0));
    }
  },
);

onEachBackend('X25519', () => {
  test("gives Alice's public key in RFC 7748, 6.1", () => {
    const secretKey = hex('77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a');
    expect(toHex(x25519.publicKey(secretKey))).toBe('8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a');
  });

  vectorTest('passes the vectors of RFC 7748, up to 1,000 iterations', async () => {
    const {
      scalarMult,
      iterated,
      diffieHellman: [exchange],
    } = await vectorJson('x25519/rfc7748.json');
    expect([scalarMult.length, iterated.length]).toEqual([2, 3]);
    for (const { scalar, u, output } of scalarMult)
      expect(toHex(x25519.sharedSecret(hex(scalar), hex(u)))).toBe(output);
    for (const entry of iterated.slice(0, 2)) expect(iterate(entry)).toBe(entry.output);
    for (const [own, other] of [
      ['alice', 'bob'],
      ['bob', 'alice'],
    ]) {
      const secretKey = hex(exchange[`${own}Private`]);
      expect(toHex(x25519.publicKey(secretKey))).toBe(exchange[`${own}Public`]);
      expect(toHex(x25519.sharedSecret(secretKey, hex(exchange[`${other}Public`])))).toBe(exchange.shared);
    }
  });

  const results = new Map();
  function resultFor(i, { secretKey, point }) {
    if (!results.has(i)) results.set(i, x25519.sharedSecret(secretKey, point));
    return results.get(i);
  }

  for (const [name, cases] of ORACLES) {
    oracleTest(name)(`agrees with ${name} on random, non-canonical and low-order points`, async () => {
      for (const [i, entry] of (await cases()).entries()) {
        expect(
          entry.expected.every((byte) => byte === 0),
          `the oracle refuses point ${i}`,
        ).toBe(i < LOW_ORDER.length);
        if (i < LOW_ORDER.length) expectRefusal(() => resultFor(i, entry), 'INVALID_ARGUMENT', /low order/);
        else expectBytes(resultFor(i, entry), entry.expected);
      }
    });
  }

  test('makes fresh key pairs that agree on a secret', () => {
    const [alice, bob] = [x25519.generateKeyPair(), x25519.generateKeyPair()];
    expect(alice.secretKey).not.toEqual(bob.secretKey);
    expectBytes(
      x25519.sharedSecret(alice.secretKey, bob.publicKey),
      x25519.sharedSecret(bob.secretKey, alice.publicKey),
    );
  });

  test('takes keys at any offset and from any realm, and leaves them as they were', () => {
    const key = new Uint8Array(32).fill(255);
    for (const copy of [atOffset(key, 3), foreignCopy(key)]) {
      expectBytes(x25519.sharedSecret(copy, copy), x25519.sharedSecret(key, key));
      expectBytes(copy, new Uint8Array(32).fill(255));
    }
  });

  test('refuses keys of the wrong type or length', () => {
    const good = seeded(2).bytes(32);
    for (const bad of [
      'x'.repeat(32),
      [...good],
      new Uint16Array(32),
      good.subarray(1),
      detach(good.slice()),
      undefined,
    ]) {
      expectRefusal(() => x25519.publicKey(bad), 'INVALID_ARGUMENT', /^secretKey/);
      expectRefusal(() => x25519.sharedSecret(bad, good), 'INVALID_ARGUMENT', /^secretKey/);
      expectRefusal(() => x25519.sharedSecret(good, bad), 'INVALID_ARGUMENT', /^publicKey(?!.*passphrase)/);
    }
  });
});
