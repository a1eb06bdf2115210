// Whatever went wrong before, a call gives the right bytes or throws.
import { OpenStream, SealStream } from 'snowmelt';
import { aesGcm } from 'snowmelt/aes';
import * as age from 'snowmelt/age';
import { chacha20, chacha20Poly1305 } from 'snowmelt/chacha';
import { sha3_256, shake128 } from 'snowmelt/sha3';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Workspace } from '../../src/engine/workspace.js';
import { concat, range, seeded, toHex } from '../support/bytes.js';
import { CALLS } from '../support/calls.js';
import { onEveryBackend } from '../support/every-backend.js';
import { expectBytes, expectError, expectRefusal } from '../support/expect.js';
import { oracle } from '../support/outside.js';
import { through } from '../support/streams.js';

const random = seeded(1);
const [key, nonce, data] = [random.bytes(32), random.bytes(12), random.bytes(300)];
const NOTHING = new Uint8Array(0);
const [keystream] = await oracle('openssl.chacha20', [[key, nonce, new Uint8Array(2 ** 17), 0]]);

/**
 * Calls `act` with less and less of the stack used, from none left until it has returned a few times.
 * Returns what it gave, and how often it was cut off.
 */
function atTheEndOfTheStack(act) {
  const outcome = { results: Array(8).fill(undefined), count: 0, failures: 0 };
  (function descend() {
    try {
      descend();
    } catch {}
    if (outcome.count === outcome.results.length) return;
    try {
      outcome.results[outcome.count] = act();
      outcome.count++;
    } catch {
      outcome.failures++;
    }
  })();
  return outcome;
}

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

onEveryBackend('after a stack overflow', () => {
  // First in this file, so that the module's first use overflows too.
  test('aesGcm still agrees with OpenSSL', async () => {
    const [expected] = await oracle('openssl.aesGcm', [[key, nonce, data, NOTHING]]);
    for (const _ of range(8)) {
      const { results, failures } = atTheEndOfTheStack(() => aesGcm.seal(key, nonce, data));
      expect(failures).toBeGreaterThan(0);
      for (const sealed of [...results, aesGcm.seal(key, nonce, data)]) expectBytes(sealed, expected);
    }
  });

  test.each(CALLS)('$name gives the bytes that it gave before', ({ fixed, call, sample }) => {
    const input = sample(304);
    const expected = call(...fixed, input);
    const { results } = atTheEndOfTheStack(() => call(...fixed, input));
    for (const result of [...results, call(...fixed, input)]) expectBytes(result, expected);
  });

  test('a keystream has not moved, or is destroyed', () => {
    for (const _ of range(8)) {
      const stream = chacha20.create(key, nonce);
      const { results, count } = atTheEndOfTheStack(() => stream.update(new Uint8Array(100)));
      expectBytes(concat(results.slice(0, count)), keystream.subarray(0, 100 * count));
      if (count < results.length) expectRefusal(() => stream.update(data), 'DESTROYED');
    }
  });
});

onEveryBackend('an object whose call is cut off', () => {
  const reason = new RangeError('cut off');
  function cutOff(method, act) {
    vi.spyOn(Workspace.prototype, method).mockImplementationOnce(() => {
      throw reason;
    });
    expect(act).toThrow(reason);
  }

  test('before its state is kept has not moved', () => {
    const stream = chacha20.create(key, nonce);
    cutOff('state', () => stream.update(data));
    expectBytes(stream.update(new Uint8Array(99)), keystream.subarray(0, 99));

    const hash = sha3_256.create().update(data);
    cutOff('wipe', () => hash.digest());
    expectBytes(hash.digest(), sha3_256.hash(data));
  });

  test('after its state is kept is destroyed', () => {
    for (const [object, use] of [
      [chacha20.create(key, nonce), (stream) => stream.update(data)],
      [chacha20.create(key, nonce), (stream) => stream.seek(5)],
      [sha3_256.create(), (hash) => hash.update(data)],
      [shake128.create(), (hash) => hash.squeeze(9)],
    ]) {
      // A whole call first, so that the wipe that fails is not one that cleans up after the last round.
      chacha20.xor(key, nonce, sha3_256.hash(data));
      cutOff('wipe', () => use(object));
      expectRefusal(() => use(object), 'DESTROYED');
    }
  });
});

onEveryBackend("an array that runs the user's code", () => {
  const meddle = () =>
    CALLS.filter(({ name }) => /^(chacha20\.xor|aesGcm\.seal|secretbox\.seal|sha3_256\.hash)$/.test(name)).map(
      ({ fixed, call }) => call(...fixed, NOTHING),
    );

  class Meddling extends Uint8Array {
    constructor(...args) {
      meddle();
      super(...args);
    }
    get length() {
      meddle();
      return super.length;
    }
  }

  class OfOneArgument extends Uint8Array {
    constructor(bytes) {
      super(bytes.length);
      this.set(bytes);
    }
  }

  describe.each(CALLS)('in $name', ({ fixed, call, sample, takesOut }) => {
    test('gives the right bytes if it is a subclass', () => {
      for (const input of [48, 20_000].map(sample)) {
        const expected = call(...fixed, input);
        for (const Subclass of [Meddling, OfOneArgument]) {
          const options = takesOut ? { out: new Subclass(new Uint8Array(expected.length + 9)) } : undefined;
          expectBytes(call(...fixed.map((bytes) => new Subclass(bytes)), new Subclass(input), options), expected);
        }
      }
    });

    test('gives the right bytes or INTERRUPTED if it has a getter of its own', () => {
      const input = sample(48);
      const expected = call(...fixed, input);
      for (const turn of range(12)) {
        let reads = 0;
        function get() {
          if (reads++ === turn) meddle();
          return input.length;
        }
        let result;
        try {
          result = call(...fixed, Object.defineProperty(input.slice(), 'length', { get }));
        } catch (error) {
          expectError(error, 'INTERRUPTED');
          continue;
        }
        expectBytes(result, expected);
      }
    });
  });
});

onEveryBackend('where waiting is tampered with', () => {
  const large = seeded(2).bytes(1_300_000);

  async function roundTrips() {
    const sealed = await through(new SealStream(chacha20Poly1305, key), [large]);
    expectBytes(await through(new OpenStream(chacha20Poly1305, key), [sealed]), large);
    const locked = await age.encrypt(data, { passphrase: 'x', workFactor: 11 });
    expect(toHex(await age.decrypt(locked, { passphrase: 'x' }))).toBe(toHex(data));
  }

  function forbidChannels() {
    vi.stubGlobal('MessageChannel', () => {
      throw new Error('not in this runtime');
    });
  }

  /** The clock runs, so that pauses are asked for. */
  const fakeTimers = () =>
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'setImmediate'] });

  test.each([
    ['fake timers', () => vi.useFakeTimers()],
    ['fake timers and a real clock', fakeTimers],
    ['a MessageChannel that throws', forbidChannels],
    ['both', () => [fakeTimers(), forbidChannels()]],
  ])('by %s, calls end, and so do later ones', async (_, tamper) => {
    tamper();
    await roundTrips();
    const begun = roundTrips();
    if (vi.isFakeTimers()) vi.clearAllTimers();
    vi.useRealTimers();
    vi.unstubAllGlobals();
    await begun;
    await roundTrips();
  });
});
