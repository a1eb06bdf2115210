import { runInNewContext } from 'node:vm';
import { equalBytes, open, seal } from 'snowmelt';
import { nca4, nea2, nia2, nia5 } from 'snowmelt/5g';
import { aesCbc, aesCcmWith, aesGcmSiv, aesKeyWrapPadded, aesSiv } from 'snowmelt/aes';
import { chacha20, chacha20Poly1305 } from 'snowmelt/chacha';
import { secretbox } from 'snowmelt/salsa';
import { sha3_256 } from 'snowmelt/sha3';
import { x25519 } from 'snowmelt/x25519';
import { expect, test, vi } from 'vitest';
import { Workspace } from '../../src/engine/workspace.js';
import { range, seeded } from '../support/bytes.js';
import { onEveryBackend } from '../support/every-backend.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { oracle } from '../support/outside.js';
import { runScript } from '../support/scripts.js';

const random = seeded(1);
const [key, nonce, data] = [random.bytes(32), random.bytes(12), random.bytes(40_000)];
const PACKET = { count: 0, bearer: 0, direction: 0 };

/** Their MACs take the lengths from the request, which must therefore be those of the bytes that are read. */
const LENGTHS_FIRST = [aesGcmSiv, aesCcmWith({ nonceLength: 12, tagLength: 8 })];

onEveryBackend('the engine', (backend) => {
  test("is right after calls that vm's timeout cut off, with no finally", async () => {
    const [sealed] = await oracle('openssl.chacha20poly1305', [[key, nonce, data, new Uint8Array(0)]]);
    const [secret] = await oracle('openssl.x25519', [[key, key]]);
    const acts = [
      () => chacha20Poly1305.seal(key, nonce, data),
      () => x25519.sharedSecret(key, key),
      () => equalBytes(data, sealed.subarray(16)),
    ];
    for (const i of range(30)) {
      expect(() => runInNewContext('for (;;) act()', { act: acts[i % 3] }, { timeout: 3 })).toThrow(/timed out/);
      expect(equalBytes(key, key)).toBe(true);
      expectRefusal(() => x25519.sharedSecret(key, new Uint8Array(32)), 'INVALID_ARGUMENT');
      expectBytes(x25519.sharedSecret(key, key), secret);
      expectBytes(acts[0](), sealed);
    }
  });

  test('converts a start of a shared buffer that grows each time its length has been read', () => {
    const longNonce = random.bytes(24);
    const roundTrips = [
      (view) => chacha20.xor(key, nonce, chacha20.xor(key, nonce, view)),
      (view) => chacha20Poly1305.open(key, nonce, chacha20Poly1305.seal(key, nonce, view)),
      ...LENGTHS_FIRST.map((aead) => (view) => aead.open(key, nonce, aead.seal(key, nonce, view))),
      (view) => aesSiv.open(key, aesSiv.seal(key, view)),
      (view) => nca4.open(key, PACKET, nca4.seal(key, PACKET, view)),
      (view) => nea2.xor(key.subarray(16), PACKET, nea2.xor(key.subarray(16), PACKET, view)),
      (view) => secretbox.open(key, longNonce, secretbox.seal(key, longNonce, view)),
      (view) => aesCbc.decrypt(key, key.subarray(16), aesCbc.encrypt(key, key.subarray(16), view)),
      (view) => open(chacha20Poly1305, key, seal(chacha20Poly1305, key, view)),
    ];
    for (const [length, step] of [1, 600, 3000, 20_000].flatMap((n) => [1, 23, 5000].map((by) => [n, by]))) {
      for (const roundTrip of roundTrips) {
        const buffer = new SharedArrayBuffer(length, { maxByteLength: data.length });
        const view = new Uint8Array(buffer);
        view.set(data.subarray(0, length));
        // Another thread could do this at any moment. The worst is just after the library has looked.
        function get() {
          const before = buffer.byteLength;
          buffer.grow(Math.min(before + step, data.length));
          view.set(data.subarray(before, buffer.byteLength), before);
          return before;
        }
        const result = roundTrip(Object.defineProperty(view, 'length', { get }));
        expect([result.length >= length, buffer.byteLength > length]).toEqual([true, true]);
        expectBytes(result, data.subarray(0, result.length));
      }
    }
  });

  test('authenticates the start of an aad that grows after its length has been read', () => {
    for (const authenticate of [
      ...LENGTHS_FIRST.map((aead) => (aad) => aead.seal(key, nonce, key, { aad })),
      (aad) => nca4.seal(key, PACKET, key, { aad }),
      (aad) => nia2.tag(key.subarray(16), PACKET, aad),
      (aad) => nia5.tag(key, PACKET, aad),
    ]) {
      for (const length of [5, 3000, 20_000]) {
        const buffer = new SharedArrayBuffer(length, { maxByteLength: length + 99 });
        const get = () => {
          const before = buffer.byteLength;
          buffer.grow(before + 1);
          return before;
        };
        const growing = Object.defineProperty(new Uint8Array(buffer), 'length', { get });
        expectBytes(authenticate(growing), authenticate(new Uint8Array(length)));
      }
    }
  });

  test('wraps the start of a key that grows after its length has been read', () => {
    const buffer = new SharedArrayBuffer(5, { maxByteLength: 999 });
    const get = () => {
      const before = buffer.byteLength;
      buffer.grow(before + 9);
      return before;
    };
    const wrapped = aesKeyWrapPadded.wrap(key, Object.defineProperty(new Uint8Array(buffer), 'length', { get }));
    const { length } = aesKeyWrapPadded.unwrap(key, wrapped);
    expect([length % 9, length < buffer.byteLength]).toEqual([5, true]);
  });

  test('encrypts the very bytes that it hashed, if another thread changes them between the two passes', () => {
    for (const seal of [(view) => aesSiv.seal(key, view), (view) => aesGcmSiv.seal(key, nonce, view)]) {
      const view = new Uint8Array(new SharedArrayBuffer(20_000));
      const { process } = Workspace.prototype;
      const spy = vi.spyOn(Workspace.prototype, 'process').mockImplementationOnce(function (...args) {
        process.apply(this, args);
        view.fill(1);
      });
      const sealed = seal(view);
      spy.mockRestore();
      expect(view[0]).toBe(1);
      expectBytes(sealed, seal(new Uint8Array(view.length)));
    }
  });

  test('verifies the very tag that it counts from, if another thread changes it in between', () => {
    for (const [seal, open] of [
      [(bytes) => aesSiv.seal(key, bytes), (view) => aesSiv.open(key, view)],
      [(bytes) => aesGcmSiv.seal(key, nonce, bytes), (view) => aesGcmSiv.open(key, nonce, view)],
    ]) {
      for (const plaintext of [40, 20_000].map((length) => data.subarray(0, length))) {
        const view = new Uint8Array(new SharedArrayBuffer(plaintext.length + 16));
        view.set(seal(plaintext));
        const { setSteps, load } = Workspace.prototype;
        for (const method of [setSteps, load]) {
          vi.spyOn(Workspace.prototype, method.name).mockImplementation(function (...args) {
            view.fill(1);
            method.apply(this, args);
          });
        }
        try {
          expectBytes(open(view), plaintext);
        } finally {
          vi.restoreAllMocks();
        }
      }
    }
  });

  test('takes a shared buffer as long as it was, if it grows just before the copy', () => {
    for (const [length, grownLength] of [40, 600, 3000, 20_000].flatMap((n) => [
      [n, n + 1],
      [n, 200_000],
    ])) {
      const buffer = new SharedArrayBuffer(length, { maxByteLength: grownLength });
      const out = new Uint8Array(length);
      const growing = Object.defineProperty(key.slice(), 'length', { get: () => buffer.grow(grownLength) ?? 32 });
      expectBytes(
        chacha20.xor(growing, nonce, new Uint8Array(buffer), { out }),
        chacha20.xor(key, nonce, new Uint8Array(length)),
      );
      expect(sha3_256.hash(new Uint8Array(buffer))).toEqual(sha3_256.hash(new Uint8Array(grownLength)));
    }
  });

  test("takes a packet's shared buffers as long as they were, if they grow just before the copies", () => {
    const keyed = chacha20Poly1305.withKey(key);
    const other = { nonce: random.bytes(12), data: random.bytes(70) };
    for (const grownLength of [101, 200_000]) {
      const [data, aad, out] = [84, 84, 100].map(
        (length) => new Uint8Array(new SharedArrayBuffer(length, { maxByteLength: grownLength })),
      );
      function grow() {
        for (const { buffer } of [data, aad, out]) buffer.grow(grownLength);
        for (const view of [data, aad]) view.fill(1, 84);
        return 12;
      }
      const growing = Object.defineProperty(other.nonce.slice(), 'length', { get: grow });
      const [, second] = keyed.sealMany([
        { nonce, data, aad, out },
        { ...other, nonce: growing },
      ]);
      const expected = new Uint8Array(grownLength);
      expected.set(keyed.seal(nonce, new Uint8Array(84), { aad: new Uint8Array(84) }));
      expectBytes(out, expected);
      expectBytes(second, keyed.seal(other.nonce, other.data));
    }
  });

  test("ends its calls under node:test's fake timers, and after they are reset", async () => {
    const lengths = await runScript(
      `import { mock } from 'node:test';
      import 'snowmelt/fallback';
      import { decrypt, encrypt } from 'snowmelt/age';
      const passphrase = 'x';
      const roundTrip = async () => (await decrypt(await encrypt(new Uint8Array(1_300_000), { passphrase, workFactor: 11 }), { passphrase })).length;
      mock.timers.enable({ apis: ['setTimeout', 'setInterval', 'setImmediate'] });
      const [whileOn, across] = [await roundTrip(), roundTrip()];
      mock.timers.reset();
      console.log(JSON.stringify([whileOn, await across, await roundTrip()]));`,
      { SNOWMELT_BACKEND: backend },
    );
    expect(lengths).toEqual(Array(3).fill(1_300_000));
  });
});
