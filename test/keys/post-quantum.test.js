import { xWing } from 'snowmelt/x-wing';
import { expect, test } from 'vitest';
import { currentBackend } from '../../src/engine/backends.js';
import * as mlKem from '../../src/engine/operations/ml-kem.js';
import { keySchedule } from '../../src/formats/age/stanzas/hpke.js';
import * as kem from '../../src/keys/hybrid-kem.js';
import { Secrets } from '../../src/secrets.js';
import { onEachBackend } from '../support/backends.js';
import { concat, hex, range, seeded, withBitFlipped } from '../support/bytes.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { vectorJson, vectorTest } from '../support/outside.js';
import { finished } from '../support/tasks.js';

onEachBackend('ML-KEM-768', () => {
  vectorTest("passes NIST's key generation, encapsulation and decapsulation cases", async () => {
    const backend = currentBackend();
    const [generation] = (await vectorJson('ml-kem-768/key-gen.json')).testGroups;
    const [encapsulation, decapsulation] = (await vectorJson('ml-kem-768/encap-decap.json')).testGroups;
    expect([generation, encapsulation, decapsulation].map(({ tests }) => tests.length)).toEqual([25, 25, 10]);

    for (const { d, z, ek, dk } of generation.tests) {
      const secretKey = mlKem.expandKey(backend, hex(d + z));
      expectBytes(secretKey, hex(dk));
      expectBytes(mlKem.publicKeyIn(secretKey), hex(ek));
    }
    for (const { ek, dk, m, c, k } of encapsulation.tests) {
      expect(mlKem.isValidPublicKey(hex(ek))).toBe(true);
      expectBytes(mlKem.encapsulate(backend, hex(ek), hex(m)), hex(c + k));
      expectBytes(mlKem.decapsulate(backend, hex(dk), hex(c)), hex(k));
    }
    for (const { c, k } of decapsulation.tests)
      expectBytes(mlKem.decapsulate(backend, hex(decapsulation.dk), hex(c)), hex(k));
  });

  test('recovers its secret, and another one once any part of the ciphertext changes', () => {
    const [backend, random] = [currentBackend(), seeded(1)];
    for (const i of range(34)) {
      const secretKey = mlKem.expandKey(backend, random.bytes(64));
      const result = mlKem.encapsulate(backend, mlKem.publicKeyIn(secretKey), random.bytes(32));
      const [ciphertext, secret] = [result.subarray(0, -32), result.subarray(-32)];
      expectBytes(mlKem.decapsulate(backend, secretKey, ciphertext), secret);
      expect(
        mlKem.decapsulate(backend, secretKey, withBitFlipped(ciphertext, 256 * i + random.below(256))),
      ).not.toEqual(secret);
    }
  });

  test('refuses a public key with a coefficient of 3329, first or last', () => {
    const keyWith = (at, ...bytes) => concat(new Uint8Array(at), Uint8Array.from(bytes), new Uint8Array(1182 - at));
    expect(
      [keyWith(0, 0, 13), keyWith(0, 1, 13), keyWith(1150, 0, 0xd0), keyWith(1150, 16, 0xd0)].map(
        mlKem.isValidPublicKey,
      ),
    ).toEqual([true, false, true, false]);
  });
});

onEachBackend('MLKEM768-X25519', () => {
  async function check({ sk, pk, eseed, ct, ss }) {
    const backend = currentBackend();
    const keys = kem.expandKey(backend, hex(sk), new Secrets());
    expectBytes(keys.publicKey, hex(pk));
    expect(await finished(kem.encapsulate(backend, hex(pk), hex(eseed)))).toEqual({
      ciphertext: hex(ct),
      secret: hex(ss),
    });
    expectBytes(kem.decapsulate(backend, keys, hex(ct)), hex(ss));
    expect(xWing.generateKeyPair(hex(sk))).toEqual({ secretKey: hex(sk), publicKey: hex(pk) });
    expectBytes(xWing.decapsulate(hex(sk), hex(ct)), hex(ss));
  }

  vectorTest("passes X-Wing's vectors", async () => {
    const cases = await vectorJson('x-wing/test-vectors.json');
    expect(cases).toHaveLength(3);
    for (const entry of cases) await check(entry);
  });

  vectorTest("passes HPKE's vector for age's suite", async () => {
    const suites = await vectorJson('hpke-pq/test-vectors.json');
    const suite = suites.find((entry) => entry.suite_id === '48504b45647a00010003');
    await check({ sk: suite.skRm, pk: suite.pkRm, eseed: suite.ikmE, ct: suite.enc, ss: suite.shared_secret });
    expect(keySchedule(currentBackend(), '\x64\x7a', hex(suite.shared_secret), hex(suite.info))).toEqual({
      key: hex(suite.key),
      nonce: hex(suite.base_nonce),
    });
  });

  test('gives both sides one new secret, and an unrelated one for another key or a changed ciphertext', () => {
    const [{ secretKey, publicKey }, other] = [xWing.generateKeyPair(), xWing.generateKeyPair()];
    const { sharedSecret, ciphertext } = xWing.encapsulate(publicKey.buffer);
    expectBytes(xWing.decapsulate(secretKey.buffer, ciphertext.buffer), sharedSecret);
    for (const secret of [
      xWing.encapsulate(publicKey).sharedSecret,
      xWing.decapsulate(other.secretKey, ciphertext),
      ...[0, 8 * 1100].map((bit) => xWing.decapsulate(secretKey, withBitFlipped(ciphertext, bit))),
    ]) {
      expect(secret).not.toEqual(sharedSecret);
    }
    expect([secretKey, publicKey, sharedSecret, ciphertext].map(({ buffer }) => buffer.byteLength)).toEqual([
      32, 1216, 32, 1120,
    ]);
  });

  test('refuses what is no key or ciphertext, and keeps no view of a seed', () => {
    const seed = seeded(2).bytes(32);
    const { secretKey, publicKey } = xWing.generateKeyPair(seed);
    const { ciphertext } = xWing.encapsulate(publicKey);
    expect(secretKey.buffer).not.toBe(seed.buffer);
    const lowOrder = (bytes) => bytes.slice().fill(0, -32);
    for (const [act, cause] of [
      ...[null, 'text', seed.subarray(1)].map((bad) => [() => xWing.generateKeyPair(bad), /^seed/]),
      [() => xWing.encapsulate(secretKey), /^publicKey .* 1216 bytes/],
      [() => xWing.encapsulate(publicKey.slice().fill(255, 0, 3)), /^publicKey .* out of range/],
      [() => xWing.encapsulate(lowOrder(publicKey)), /^publicKey .* low order/],
      [() => xWing.encapsulate(publicKey, seed), /^options/],
      [() => xWing.decapsulate(ciphertext, secretKey), /^secretKey/],
      [() => xWing.decapsulate(secretKey, ciphertext.subarray(1)), /^ciphertext .* 1120 bytes/],
      [() => xWing.decapsulate(secretKey, lowOrder(ciphertext)), /^ciphertext .* low order/],
    ]) {
      expectRefusal(act, 'INVALID_ARGUMENT', cause);
    }
  });
});
