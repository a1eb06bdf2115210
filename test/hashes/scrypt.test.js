import { afterEach, expect, test, vi } from 'vitest';
import { openArena } from '../../src/engine/arena.js';
import { currentBackend } from '../../src/engine/backends.js';
import { Core } from '../../src/engine/core.js';
import { scryptFill } from '../../src/generated/scrypt.js';
import { roMix, scrypt } from '../../src/hashes/scrypt.js';
import { onEachBackend } from '../support/backends.js';
import { hex, range, seeded, toHex } from '../support/bytes.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { answered, vectorJson, vectorTest } from '../support/outside.js';
import { finished } from '../support/tasks.js';

const cases = answered(
  'openssl.scrypt',
  (random = seeded(1)) =>
    range(24).map((i) => ({
      password: random.bytes(random.below(150)),
      salt: random.bytes(random.below(80)),
      cost: { log2N: 1 + (i % 12), r: 1 + (i % 8), p: 1 + random.below(2) },
    })),
  ({ password, salt, cost }) => [password, salt, 2 ** cost.log2N, cost.r, cost.p],
);

const derivation = (log2N) => scrypt(currentBackend(), new Uint8Array(3), new Uint8Array(3), { log2N, r: 8, p: 1 }, 32);

afterEach(() => vi.restoreAllMocks());

onEachBackend('scrypt', () => {
  vectorTest("passes RFC 7914's ROMix, and its cases below 1 GiB", async () => {
    const vectors = await vectorJson('scrypt/rfc7914.json');
    const [{ input, output, N }] = vectors.roMix;
    const block = hex(input);
    finished(roMix(openArena(currentBackend(), scryptFill.family, N * block.length), block, () => {}));
    expect(toHex(block)).toBe(output);

    for (const { password, salt, N, r, p, output } of vectors.scrypt.slice(0, 3)) {
      expect(
        toHex(finished(scrypt(currentBackend(), hex(password), hex(salt), { log2N: Math.log2(N), r, p }, 64))),
      ).toBe(output);
    }
  });

  test('agrees with OpenSSL', async () => {
    for (const { password, salt, cost, expected } of await cases()) {
      expectBytes(finished(scrypt(currentBackend(), password, salt, cost, 40)), expected);
    }
  });

  test.each([
    ['it ends', finished],
    ['it is given up', (task) => task.return()],
  ])('leaves nothing in its table when %s', (_, end) => {
    const calls = vi.spyOn(Core.prototype, 'runPiece');
    const task = derivation(13);
    task.next();
    task.next();
    const table = new Uint8Array(calls.mock.lastCall[2].buffer, calls.mock.lastCall[2].byteOffset - 2 ** 20);
    const isClear = () => table.findIndex((byte) => byte !== 0) < 0;
    expect(isClear()).toBe(false);
    end(task);
    expect(isClear()).toBe(true);
  });

  test('refuses a table that it cannot get', () => {
    expectRefusal(() => derivation(22).next(), 'LIMIT_EXCEEDED', /4096 MiB/);
  });
});
