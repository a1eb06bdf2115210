// As secrets.test.js, for the calls that make keys, and for secretstream's messages.
import { useBackend, useThreads } from 'snowmelt';
import { blake2b } from 'snowmelt/blake2';
import { box, sealedBox, sessionKeys } from 'snowmelt/box';
import { argon2id, deriveFromKey, hashPassword, hkdf, hmac, scrypt, verifyPassword } from 'snowmelt/kdf';
import { createDecryptor, createEncryptor, DecryptStream } from 'snowmelt/secretstream';
import { sha256, sha512 } from 'snowmelt/sha2';
import { xWing } from 'snowmelt/x-wing';
import { x25519 } from 'snowmelt/x25519';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { currentBackend } from '../../src/engine/backends.js';
import { MessageChain } from '../../src/engine/operations/secretstream.js';
import { BACKENDS } from '../support/backends.js';
import { concat, withBitFlipped } from '../support/bytes.js';
import { restoreThreads, sendEverything } from '../support/executors.js';
import { rejection } from '../support/expect.js';
import { expectNoLeak } from '../support/leaks.js';
import { attempt } from '../support/streams.js';

const NONCE = new Uint8Array(24);
afterEach(restoreThreads);

describe.each([...new Set([BACKENDS[0], 'wasm'])])('on %s', (backend) => {
  beforeEach(() => useBackend(backend));

  test('hashes, HMAC and HKDF', () =>
    expectNoLeak(({ key, data, passphrase }) => (mine) => {
      for (const create of [sha256.create, () => blake2b.create(64, { key })]) {
        create().update(data).destroy();
        mine(create().update(data).digest());
      }
      mine(hmac(sha512, data, key));
      mine(hkdf(sha256, key, 100, { salt: passphrase, info: passphrase }));
    }));

  test('boxes', () =>
    expectNoLeak(({ key, data }, publish) => {
      const publicKey = publish(x25519.publicKey(key));
      return (mine) => {
        mine(box.open(key, publicKey, NONCE, mine(box.seal(key, publicKey, NONCE, data))));
        const sealed = publish(sealedBox.seal(publicKey, data));
        publish(blake2b.create(24).update(sealed.subarray(0, 32)).update(publicKey).digest());
        mine(sealedBox.open(key, sealed));
        expect(() => sealedBox.open(key, sealed.subarray(0, -1))).toThrow(/auth|tag/i);
      };
    }));

  test('session keys, numbered keys and converted keys', () =>
    expectNoLeak(({ key, data }, publish) => {
      const publicKey = publish(x25519.publicKey(data.subarray(0, 32)));
      publish(x25519.publicKey(key));
      return (mine) => {
        Object.values(sessionKeys('client', key, publicKey)).map(mine);
        mine(deriveFromKey(key, 32, 1, 'Examples'));
        mine(x25519.fromEd25519SecretKey(key));
      };
    }));

  test('X-Wing', () =>
    expectNoLeak(({ key }, publish) => (mine) => {
      const { secretKey, publicKey } = xWing.generateKeyPair(key);
      const { sharedSecret, ciphertext } = xWing.encapsulate(publish(publicKey));
      [secretKey, sharedSecret, xWing.decapsulate(key, publish(ciphertext))].map(mine);
    }));

  test('a stored password, with a wrong guess whose hash is known to nobody', () =>
    expectNoLeak(({ key, passphrase }, publish) => async () => {
      const stored = await hashPassword(passphrase, { memoryKiB: 32, passes: 1, secret: key });
      for (const field of stored.split('$').slice(-2)) publish(Buffer.from(field, 'base64'));
      expect(await verifyPassword(stored, `${passphrase}!`, { secret: key })).toBe(false);
    }));

  test.each([0, 2])('password hashes that end or are given up, with %i threads', (count) => {
    useThreads(count);
    sendEverything();
    return expectNoLeak(({ key, passphrase }) => async (mine) => {
      for (const [derive, cost] of [
        [argon2id, { memoryKiB: 2048, passes: 1, lanes: 2, secret: key }],
        [scrypt, { N: 1024, r: 4, p: 2 }],
      ]) {
        mine(await derive(passphrase, key, 100, cost));
        const onProgress = () => {
          throw 'enough';
        };
        expect(await rejection(derive(passphrase, key, 100, { ...cost, onProgress }))).toBe('enough');
      }
    });
  });

  test("secretstream's messages", () =>
    expectNoLeak(({ key, data }, publish) => {
      const oddlyTagged = new Uint8Array(data.length + 17);
      new MessageChain(currentBackend(), key, NONCE).seal(4, new Uint8Array(0), data, oddlyTagged);
      return (mine) => {
        const [finished, abandoned, decryptor] = [
          createEncryptor(key),
          createEncryptor(key),
          createDecryptor(key, NONCE),
        ];
        for (const { header } of [finished, abandoned]) publish(header);
        mine(finished.push(data, { tag: 'final' }));
        expect(() => decryptor.pull(oddlyTagged)).toThrow(/none of libsodium's/);
        for (const object of [abandoned, decryptor]) object.destroy();
      };
    }));

  test("secretstream's short message, whose FINAL is forged", () =>
    expectNoLeak(({ key, data }, publish) => {
      const { header, push } = createEncryptor(key);
      const last = [push(data.subarray(0, 995)), withBitFlipped(push(new Uint8Array(0), { tag: 'final' }), 100)];
      const file = publish(concat(header, last));
      return async () => {
        expect((await attempt(new DecryptStream(key, { chunkSize: 1000 }), [file])).error.code).toBe('AUTH_FAILED');
      };
    }));
});
