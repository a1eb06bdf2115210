import { OpenStream, open, SealStream, seal, threads, useBackend, useThreads } from 'snowmelt';
import { aesGcm } from 'snowmelt/aes';
import * as age from 'snowmelt/age';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { lease } from '../../src/streams/budget.js';
import { BACKENDS } from '../support/backends.js';
import { concat, range, seeded } from '../support/bytes.js';
import { watchBackpressure } from '../support/events.js';
import { EXECUTORS, restoreThreads, sendEverything, shuffleRuns, useUnnamedWasm } from '../support/executors.js';
import { expectBytes, expectRefusal, rejection } from '../support/expect.js';
import { drain, through } from '../support/streams.js';

const MiB = 2 ** 20;
const key = seeded(1).bytes(32);
const DATA = concat(Array(12).fill(seeded(2).bytes(MiB + 1)));
const writesOf = (bytes, size = 65536) =>
  range(Math.ceil(bytes.length / size)).map((i) => bytes.subarray(i * size, (i + 1) * size));

afterEach(() => {
  vi.restoreAllMocks();
  restoreThreads();
});

test('threads() starts as the number of cores, up to 8, and gives what useThreads set', () => {
  expect(threads()).toBeGreaterThan(0);
  if (globalThis.navigator) expect(threads()).toBe(Math.min(8, navigator.hardwareConcurrency));
  for (const count of [0, 64, 3]) {
    useThreads(count);
    expect(threads()).toBe(count);
  }
  for (const bad of [-1, 1.5, 65, Number.NaN, '2', true, undefined])
    expectRefusal(() => useThreads(bad), 'INVALID_ARGUMENT', /^count/);
  expect(threads()).toBe(3);
});

describe.each(EXECUTORS)('with $name, at the usual sizes', ({ use }) => {
  /** Also waits for a worker's handshake, by trying again. */
  async function expectRunsElsewhere(act) {
    use();
    useThreads(4);
    const seen = shuffleRuns();
    await vi.waitFor(async () => {
      await act();
      expect(seen.sent).toBeGreaterThan(3);
    }, 30_000);
  }

  test.each([1400, 65536, DATA.length])('long streams in writes of %i bytes go there, and come out right', (size) =>
    expectRunsElsewhere(async () => {
      const sealed = await through(new SealStream(aesGcm, key), writesOf(DATA, size));
      expectBytes(open(aesGcm, key, sealed), DATA);
      expectBytes(await through(new OpenStream(aesGcm, key), writesOf(sealed, size)), DATA);
    }),
  );

  test('short data, synchronous calls, and streams made with no threads stay here', async () => {
    use();
    useThreads(0);
    const early = new SealStream(aesGcm, key);
    useThreads(4);
    const seen = shuffleRuns();
    await through(early, [DATA]);
    await through(new SealStream(aesGcm, key), writesOf(DATA.subarray(0, MiB)));
    open(aesGcm, key, seal(aesGcm, key, DATA));
    expect(seen.sent).toBe(0);
  });

  test('a whole chunk does not wait for input that has not come', async () => {
    use();
    useThreads(4);
    const { readable, writable } = new SealStream(aesGcm, key);
    const [reader, writer] = [readable.getReader(), writable.getWriter()];
    let [written, read] = [0, 0];
    for (const length of [3 * MiB, 16384, 65536, 16384, MiB + 16384, ...Array(80).fill(16384), 5 * 16384]) {
      const write = writer.write(DATA.subarray(0, length));
      written += length;
      while (read < 56 + (written / 16384) * 16400) read += (await reader.read()).value.length;
      await write;
    }
    expect(read).toBe(56 + (written / 16384) * 16400);
  });

  test('under 8 MiB waits for a reader that has stopped, however many threads there are', async () => {
    use();
    useThreads(64);
    const untilHeldBack = watchBackpressure();
    let [taken, read] = [0, 0];
    const { readable, writable } = new SealStream(aesGcm, key, { onProgress: (bytes) => (taken = bytes) });
    const write = rejection(writable.getWriter().write(concat(DATA, DATA, DATA)));
    const reader = readable.getReader();
    while (read < DATA.length) read += (await reader.read()).value.length;
    await untilHeldBack();
    expect(taken - read).toBeLessThan(8 * MiB);
    await reader.cancel('enough');
    expect(await write).toBe('enough');
  });

  test('close() fails if a run that was still out meets a forgery', async () => {
    use();
    sendEverything();
    useThreads(4);
    const sealed = seal(aesGcm, key, DATA.subarray(0, 100_000));
    sealed[70_000] ^= 1;
    const { readable, writable } = new OpenStream(aesGcm, key);
    const writer = writable.getWriter();
    writer.write(sealed).catch(() => {});
    expect((await rejection(writer.close())).code).toBe('AUTH_FAILED');
    expectBytes((await drain(readable)).bytes, DATA.subarray(0, 4 * 16384));
  });
});

describe.runIf(BACKENDS.includes('wasm'))('WebCrypto', () => {
  const sealLong = async () =>
    open(aesGcm, key, await through(new SealStream(aesGcm, key), [DATA.subarray(0, 3 * MiB)]));

  test("gets only a stream's derived key, which cannot be exported", async () => {
    useUnnamedWasm();
    const imports = vi.spyOn(crypto.subtle, 'importKey');
    let given;
    imports.mockImplementationOnce((format, raw, ...rest) => {
      given = raw.slice();
      return crypto.subtle.importKey(format, raw, ...rest);
    });
    await sealLong();
    expect(given).toHaveLength(32);
    expect(given).not.toEqual(key);
    expect(await imports.mock.results[0].value).toMatchObject({ extractable: false, usages: ['encrypt'] });
  });

  test.each([
    ['a backend was named', () => useBackend('wasm')],
    ['there are no threads', () => useThreads(0)],
  ])('is not used when %s', async (_, arrange) => {
    useUnnamedWasm();
    arrange();
    const imports = vi.spyOn(crypto.subtle, 'importKey');
    await sealLong();
    expect(imports).not.toHaveBeenCalled();
  });

  test.each(['importKey', 'encrypt'])('changes no byte when its %s fails', async (method) => {
    useUnnamedWasm();
    const failure = vi.spyOn(crypto.subtle, method).mockRejectedValue(new Error('no'));
    vi.stubGlobal('Worker', undefined);
    // In a browser, workers that an earlier test started would use a WebCrypto of their own.
    await vi.waitFor(
      async () => {
        expectBytes(await sealLong(), DATA.subarray(0, 3 * MiB));
        expect(failure).toHaveBeenCalled();
      },
      { timeout: 30_000, interval: 3500 },
    );
  });
});

test('passphrases give the same key with threads and without', async () => {
  useBackend(BACKENDS[0]);
  for (const [first, second] of [
    [0, 2],
    [2, 0],
  ]) {
    useThreads(first);
    const file = await age.encrypt(key, { passphrase: 'x', workFactor: 14 });
    useThreads(second);
    expectBytes(await age.decrypt(file, { passphrase: 'x' }), key);
  }
});

describe.runIf(!['wasm', 'js'].includes(BACKENDS[0]))('native threads', () => {
  const sealLong = () => through(new SealStream(aesGcm, key), writesOf(DATA));

  test('serve a Web Stream only if four may run, and a call in memory with fewer', async () => {
    useBackend(BACKENDS[0]);
    useThreads(3);
    const seen = shuffleRuns();
    await sealLong();
    expect(seen.sent).toBe(0);
    await age.encrypt(DATA, { recipients: age.generateIdentity().recipient });
    expect(seen.sent).toBeGreaterThan(0);
  });

  test('are left out while other streams hold the budget, and used again when those end', async () => {
    useBackend(BACKENDS[0]);
    useThreads(4);
    const [seen, leases] = [shuffleRuns(), []];
    for (let end = lease(MiB); end; end = lease(MiB)) leases.push(end);
    expectBytes(open(aesGcm, key, await sealLong()), DATA);
    expect(seen.sent).toBe(0);
    for (const end of leases) end();
    await sealLong();
    expect(seen.sent).toBeGreaterThan(0);
  });
});
