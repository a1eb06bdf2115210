import { expect, test } from 'vitest';
import { currentBackend } from '../../src/engine/backends.js';
import * as mlKem from '../../src/engine/operations/ml-kem.js';
import { keySchedule } from '../../src/formats/age/stanzas/hpke.js';
import * as xWing from '../../src/keys/x-wing.js';
import { Secrets } from '../../src/secrets.js';
import { onEachBackend } from '../support/backends.js';
import { concat, hex, range, seeded, withBitFlipped } from '../support/bytes.js';
import { expectBytes } from '../support/expect.js';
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
    const keys = xWing.expandKey(backend, hex(sk), new Secrets());
    expectBytes(keys.publicKey, hex(pk));
    expect(await finished(xWing.encapsulate(backend, hex(pk), hex(eseed)))).toEqual({
      ciphertext: hex(ct),
      secret: hex(ss),
    });
    expectBytes(xWing.decapsulate(backend, keys, hex(ct)), hex(ss));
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
});
