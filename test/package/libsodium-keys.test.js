// The calls that give libsodium's keys, against libsodium.js, on every backend.
import { sessionKeys } from 'snowmelt/box';
import { deriveFromKey } from 'snowmelt/kdf';
import { xWing } from 'snowmelt/x-wing';
import { x25519 } from 'snowmelt/x25519';
import { expect, test } from 'vitest';
import { hex, range, seeded, utf8 } from '../support/bytes.js';
import { onEveryBackend } from '../support/every-backend.js';
import { requirePeer } from '../support/examples.js';
import { expectBytes, expectRefusal } from '../support/expect.js';

const sodium = requirePeer('libsodium-wrappers-sumo');
await sodium.ready;
const { Point } = requirePeer('@noble/curves/ed25519.js').ed25519;

const { bytes } = seeded(1);
const key = bytes(32);
const SIGNING_KEYS = range(20).map(() => sodium.crypto_sign_seed_keypair(bytes(32)));

const ORDER_8 = Point.fromBytes(hex('c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a'));
const LOW_ORDER = range(8).map((i) => ORDER_8.multiplyUnsafe(BigInt(i)));
/** The values of y from 0 to 18, and the same plus the field's prime, with either sign. */
const SMALL = range(19).flatMap((y) => [
  Uint8Array.of(y, ...Array(31).fill(0)),
  Uint8Array.of(237 + y, ...Array(30).fill(255), 127),
]);
const POINTS = [
  ...LOW_ORDER.map((point) => point.toBytes()),
  ...LOW_ORDER.map((point) => point.add(Point.fromBytes(SIGNING_KEYS[0].publicKey)).toBytes()),
  ...SMALL.flatMap((point) => [point, point.with(31, point[31] | 128)]),
  // Half of these are on the curve, and an eighth of those in the subgroup.
  ...range(200).map(() => bytes(32)),
];

onEveryBackend("libsodium's keys", () => {
  test('come from Ed25519 key pairs, and from their seeds', () => {
    for (const { publicKey, privateKey } of SIGNING_KEYS) {
      expectBytes(x25519.fromEd25519PublicKey(publicKey), sodium.crypto_sign_ed25519_pk_to_curve25519(publicKey));
      for (const given of [privateKey, privateKey.slice(0, 32).buffer]) {
        const converted = x25519.fromEd25519SecretKey(given);
        expectBytes(new Uint8Array(converted.buffer), sodium.crypto_sign_ed25519_sk_to_curve25519(privateKey));
      }
    }
  });

  test('come from exactly those points that libsodium converts', () => {
    let accepted = 0;
    for (const point of POINTS) {
      let expected;
      try {
        expected = sodium.crypto_sign_ed25519_pk_to_curve25519(point);
      } catch {
        expectRefusal(() => x25519.fromEd25519PublicKey(point), 'INVALID_ARGUMENT', /real Ed25519 public key/);
        continue;
      }
      expectBytes(x25519.fromEd25519PublicKey(point), expected);
      accepted++;
    }
    expect([accepted > 5, accepted < 40]).toEqual([true, true]);
  });

  test('are agreed on for a session, in either role', () => {
    const [client, server] = range(2).map(() => sodium.crypto_kx_seed_keypair(bytes(32)));
    for (const [role, own, other] of [
      ['client', client, server],
      ['server', server, client],
    ]) {
      const expected = sodium[`crypto_kx_${role}_session_keys`](own.publicKey, own.privateKey, other.publicKey);
      expect(sessionKeys(role, own.privateKey, other.publicKey)).toEqual(expected);
    }
  });

  test('are derived at every length, for ids of up to 64 bits', () => {
    const ids = [0, 1, 2 ** 31 - 1, 2n ** 32n, 0x1122334455667788n, 2n ** 64n - 1n];
    for (const [i, length] of range(49)
      .map((extra) => 16 + extra)
      .entries()) {
      const expected = sodium.crypto_kdf_derive_from_key(length, ids[i % 6], 'Examples', key);
      expectBytes(deriveFromKey(key, length, ids[i % 6], i % 2 ? 'Examples' : utf8('Examples')), expected);
    }
    expectBytes(
      deriveFromKey(key, 32, 2 ** 53 - 1, 'Examples'),
      sodium.crypto_kdf_derive_from_key(32, 2n ** 53n - 1n, 'Examples', key),
    );
  });

  test('are sent both ways by X-Wing', () => {
    const { secretKey, publicKey } = xWing.generateKeyPair(key);
    expect(sodium.crypto_kem_xwing_seed_keypair(key)).toMatchObject({ publicKey, privateKey: secretKey });
    const [ours, theirs] = [xWing.encapsulate(publicKey), sodium.crypto_kem_xwing_enc(publicKey)];
    expectBytes(sodium.crypto_kem_xwing_dec(ours.ciphertext, secretKey), ours.sharedSecret);
    expectBytes(xWing.decapsulate(secretKey, theirs.ciphertext), theirs.sharedSecret);
  });
});

test('each call names the argument that libsodium would refuse too', () => {
  const { publicKey } = x25519.generateKeyPair();
  for (const [act, cause] of [
    ...[undefined, 'text', bytes(16), bytes(64)].map((bad) => [() => deriveFromKey(bad, 32, 1, 'Examples'), /^key/]),
    ...[15, 65, '32'].map((bad) => [() => deriveFromKey(key, bad, 1, 'Examples'), /^length/]),
    ...[-1, 1.5, 2 ** 53, -1n, 2n ** 64n, '1', undefined].map((bad) => [
      () => deriveFromKey(key, 32, bad, 'Examples'),
      /^id/,
    ]),
    ...['Example', 'Examples!', 'Examplés', undefined].map((bad) => [() => deriveFromKey(key, 32, 1, bad), /^context/]),
    ...['Client', undefined, key].map((bad) => [() => sessionKeys(bad, key, publicKey), /^role/]),
    [() => sessionKeys('client', key.subarray(1), publicKey), /^secretKey/],
    [() => sessionKeys('server', key, new Uint8Array(32)), /^publicKey .* low order/],
    [() => x25519.fromEd25519SecretKey(bytes(48)), /^secretKey .* 32 or 64 bytes/],
    [() => x25519.fromEd25519PublicKey(bytes(64)), /^publicKey .* 32 bytes/],
  ]) {
    expectRefusal(act, 'INVALID_ARGUMENT', cause);
  }
});
