import { afterEach, describe, expect, test, vi } from 'vitest';
import { currentBackend } from '../../src/engine/backends.js';
import { mixBlocks } from '../../src/engine/threads/mixing.js';
import { Workspace } from '../../src/engine/workspace.js';
import { scrypt } from '../../src/hashes/scrypt.js';
import { Halt, runTask } from '../../src/turns.js';
import { onEachBackend } from '../support/backends.js';
import { hex, range, seeded, toHex } from '../support/bytes.js';
import { expectBytes, expectError, rejection } from '../support/expect.js';
import { answered, vectorJson, vectorTest } from '../support/outside.js';
import { finished } from '../support/tasks.js';

const cases = answered(
  'openssl.scrypt',
  (random = seeded(1)) =>
    range(25).map((i) => ({
      password: random.bytes(random.below(150)),
      salt: random.bytes(random.below(80)),
      // The last is large enough for a thread.
      cost: i < 24 ? { log2N: 1 + (i % 12), r: 1 + (i % 8), p: 1 + random.below(2) } : { log2N: 14, r: 1, p: 2 },
    })),
  ({ password, salt, cost }) => [password, salt, 2 ** cost.log2N, cost.r, cost.p],
);

const derivation = (log2N) =>
  scrypt(currentBackend(), 0, new Uint8Array(3), new Uint8Array(3), { log2N, r: 8, p: 1 }, 32);

afterEach(() => vi.restoreAllMocks());

onEachBackend('scrypt', () => {
  vectorTest("passes RFC 7914's ROMix, and its cases below 1 GiB", async () => {
    const vectors = await vectorJson('scrypt/rfc7914.json');
    const [{ input, output, N }] = vectors.roMix;
    const block = hex(input);
    await mixBlocks(currentBackend(), 0, { log2N: Math.log2(N), r: block.length / 128, blocks: block }, new Halt());
    expect(toHex(block)).toBe(output);

    for (const { password, salt, N, r, p, output } of vectors.scrypt.slice(0, 3)) {
      expect(
        toHex(await finished(scrypt(currentBackend(), 1, hex(password), hex(salt), { log2N: Math.log2(N), r, p }, 64))),
      ).toBe(output);
    }
  });

  describe.each([0, 2])('with %i threads', (threads) => {
    test('agrees with OpenSSL', async () => {
      for (const { password, salt, cost, expected } of await cases()) {
        expectBytes(await finished(scrypt(currentBackend(), threads, password, salt, cost, 40)), expected);
      }
    });
  });

  test.each(['it ends', 'it is given up'])('leaves nothing in its table when %s', async (ending) => {
    const halt = new Halt();
    const { runPiece } = Workspace.prototype;
    const seen = { calls: 0 };
    const isClear = () => seen.table.findIndex((byte) => byte !== 0) < 0;
    vi.spyOn(Workspace.prototype, 'runPiece').mockImplementation(function (steps, table, output) {
      if (table.length > 2 ** 20 && ++seen.calls === 9) {
        // A buffer that has shrunk would look clear.
        table.buffer.resize &&= () => {};
        seen.table = table;
        seen.wasClear = isClear();
        if (ending === 'it is given up') halt.stop('enough');
      }
      return runPiece.call(this, steps, table, output);
    });
    expect(await rejection(runTask(derivation(13), halt))).toBe(ending === 'it ends' ? undefined : 'enough');
    expect([seen.wasClear, seen.table.length]).toEqual([false, 2 ** 23 + 1024]);
    await vi.waitFor(() => expect(isClear()).toBe(true));
  });

  test('refuses a table that it cannot get', async () => {
    expectError(await rejection(finished(derivation(22))), 'LIMIT_EXCEEDED', /4096 MiB/);
  });
});
