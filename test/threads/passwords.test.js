// What both password hashes promise. Their bytes are checked in test/hashes.
import { threads, useThreads } from 'snowmelt';
import { argon2id, scrypt } from 'snowmelt/kdf';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Workspace } from '../../src/engine/workspace.js';
import { onEachBackend } from '../support/backends.js';
import { detach, seeded, utf8 } from '../support/bytes.js';
import { expectBytes, expectError, rejection } from '../support/expect.js';

/** `costly` has a table of 2 MiB, and passes over enough of it to be sent to a thread. */
const HASHES = [
  {
    name: 'argon2id',
    derive: argon2id,
    cheap: { memoryKiB: 8, passes: 1 },
    costly: { memoryKiB: 2048, passes: 2, lanes: 2 },
    tooLarge: [{ memoryKiB: 2 ** 22 }, { memoryKiB: 2 ** 32 - 1 }, { memoryKiB: 2 ** 27, lanes: 2 ** 24 - 1 }],
    wrong: {
      memoryKiB: [undefined, 7, 2 ** 32],
      passes: [undefined, 0, 1.5],
      lanes: [0, null],
      version: [0x13 + 1, 1.3, '19', null],
      secret: ['text'],
      aad: ['text'],
    },
  },
  {
    name: 'scrypt',
    derive: scrypt,
    cheap: { N: 2, r: 1, p: 1 },
    costly: { N: 2048, r: 8, p: 1 },
    tooLarge: [{ N: 2 ** 25 }, { N: 2 ** 52 }, { r: 2 ** 29 }, { p: 2 ** 29 }],
    wrong: { N: [undefined, 1, 17, 2 ** 52 + 1, '16'], r: [undefined, 0], p: [undefined, 0, Number.NaN], maxmem: [1] },
  },
];

const [salt, USUAL_THREADS] = [seeded(1).bytes(16), threads()];

afterEach(() => {
  vi.restoreAllMocks();
  useThreads(USUAL_THREADS);
});

describe.each(HASHES)('$name', ({ derive, cheap, costly, tooLarge, wrong }) => {
  const expectRejection = async (args, code, message) => expectError(await rejection(derive(...args)), code, message);

  test('takes text as UTF-8 without normalising it, and buffers', async () => {
    const keys = [];
    for (const password of ['\u00e9', 'e\u0301', '']) {
      keys.push(await derive(password, salt, 32, cheap));
      expectBytes(await derive(utf8(password).slice().buffer, salt.buffer, 32, cheap), keys.at(-1));
    }
    expect(keys[0]).not.toEqual(keys[1]);
  });

  test('rejects, and never throws, a bad argument or a missing cost', async () => {
    for (const password of [undefined, 1234, [1], '\ud800', new Proxy(salt.buffer, {}), detach(salt.slice())])
      await expectRejection([password, salt, 32, cheap], 'INVALID_ARGUMENT', /^password/);
    for (const bad of [undefined, 'sixteen letters.', new Uint16Array(8), detach(salt.slice())])
      await expectRejection(['x', bad, 32, cheap], 'INVALID_ARGUMENT', /^salt/);
    for (const length of [undefined, 0, 1.5, 2 ** 32])
      await expectRejection(['x', salt, length, cheap], 'INVALID_ARGUMENT', /^length/);
    await expectRejection(['x', salt, 32], 'INVALID_ARGUMENT');
    for (const [name, values] of Object.entries({ ...wrong, signal: [{}], onProgress: [1] })) {
      for (const value of values)
        await expectRejection(['x', salt, 32, { ...cheap, [name]: value }], 'INVALID_ARGUMENT', new RegExp(name));
    }
  });

  onEachBackend('its work', () => {
    test('is refused before it starts if its memory cannot be had', async () => {
      const work = vi.spyOn(Workspace.prototype, 'setSteps');
      for (const cost of tooLarge)
        await expectRejection(['x', salt, 32, { ...cheap, ...cost }], 'LIMIT_EXCEEDED', /needs \d+ MiB.*limit is 2048/);
      expect(work).not.toHaveBeenCalled();
    });

    test('is not changed by a caller who wipes the arguments at once', async () => {
      const [password, ownSalt] = [utf8('hunter2'), salt.slice()];
      const pending = derive(password, ownSalt, 32, cheap);
      for (const bytes of [password, ownSalt]) bytes.fill(0);
      expectBytes(await pending, await derive('hunter2', salt, 32, cheap));
    });

    describe.each([0, 2])('with %i threads', (count) => {
      test('is reported in rising shares, of which the last is 1', async () => {
        useThreads(count);
        const shares = [];
        await derive('x', salt, 32, { ...costly, onProgress: (share) => shares.push(share) });
        expect(shares).toEqual([...new Set(shares)].sort((a, b) => a - b));
        expect([shares[0] > 0, shares.at(-1)]).toEqual([true, 1]);
        if (count === 0) expect(shares.length).toBeGreaterThan(8);
      });

      test('ends with the reason of a signal or of a callback, which is not called again', async () => {
        useThreads(count);
        const controller = new AbortController();
        const abort = vi.fn(() => controller.abort('enough'));
        const fail = vi.fn(() => {
          throw 'enough';
        });
        for (const options of [
          { signal: AbortSignal.abort('enough') },
          { signal: controller.signal, onProgress: abort },
          { onProgress: fail },
        ])
          expect(await rejection(derive('x', salt, 32, { ...costly, ...options }))).toBe('enough');
        expect(await derive('x', salt, 32, costly)).toHaveLength(32);
        expect([abort, fail].map(({ mock }) => mock.calls.length)).toEqual([1, 1]);
      });
    });

    test.each([1, 2, 3, 6, 11, undefined])('leaves nothing in its table, given up after slice %s', async (last) => {
      useThreads(0);
      const controller = new AbortController();
      const { runPiece } = Workspace.prototype;
      const seen = { calls: 0 };
      const isClear = () => seen.table.findIndex((byte) => byte !== 0) < 0;
      vi.spyOn(Workspace.prototype, 'runPiece').mockImplementation(function (steps, table, output) {
        if (table.length > 2 ** 20 && ++seen.calls === (last ?? 5)) {
          // A buffer that has shrunk would look clear.
          table.buffer.resize &&= () => {};
          seen.table = table;
          seen.wasClear = isClear();
          if (last) controller.abort('enough');
        }
        return runPiece.call(this, steps, table, output);
      });
      const reason = await rejection(derive('x', salt, 32, { ...costly, signal: controller.signal }));
      expect([reason, seen.wasClear]).toEqual([last && 'enough', false]);
      await vi.waitFor(() => expect(isClear()).toBe(true), 20_000);
      expect(seen.table.length).toBeGreaterThan(2 ** 21);
    });
  });
});

test('argon2id refuses what RFC 9106 does: under 8 bytes of salt, 4 of key, or 8 KiB for each lane', async () => {
  const cost = { memoryKiB: 15, passes: 1 };
  expectError(await rejection(argon2id('x', salt.subarray(9), 32, cost)), 'INVALID_ARGUMENT', /^salt.*8 bytes/);
  expectError(await rejection(argon2id('x', salt, 3, cost)), 'INVALID_ARGUMENT', /^length/);
  expectError(await rejection(argon2id('x', salt, 32, { ...cost, lanes: 2 })), 'INVALID_ARGUMENT', /^memoryKiB.*16/);
});

test('a hash that is given up early wipes only what it wrote, so the rest takes no memory', async () => {
  useThreads(0);
  const [{ fill }, wiped] = [Uint8Array.prototype, []];
  vi.spyOn(Uint8Array.prototype, 'fill').mockImplementation(function (...args) {
    if (this.buffer.byteLength > 2 ** 20) wiped.push(this.length);
    return fill.apply(this, args);
  });
  const onProgress = () => {
    throw 'enough';
  };
  expect(await rejection(argon2id('x', salt, 32, { memoryKiB: 65536, passes: 1, lanes: 4, onProgress }))).toBe(
    'enough',
  );
  // It waits in line behind the first, and its wipe.
  await argon2id('x', salt, 32, { memoryKiB: 8, passes: 1 });
  const total = wiped.reduce((sum, length) => sum + length, 0);
  expect([total > 2 ** 19, total < 2 ** 20]).toEqual([true, true]);
});
