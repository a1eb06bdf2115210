import { openSeekable, seal } from 'snowmelt';
import { chacha20Poly1305 } from 'snowmelt/chacha';
import { describe, expect, test, vi } from 'vitest';
import { concat, detach, range, seeded, withBitFlipped } from '../support/bytes.js';
import { until, watchBackpressure } from '../support/events.js';
import { onEachExecutor } from '../support/executors.js';
import { expectBytes, expectError, expectRefusal, rejection } from '../support/expect.js';
import { SEEKABLE } from '../support/seekable-table.js';
import { drain, pause, sourceOf } from '../support/streams.js';

const DATA = seeded(1).bytes(300_001);
const reason = new Error('from outside');

/** Its answers come late and out of order. */
function sourceFor(file, random = seeded(2)) {
  const read = vi.fn((offset, length) => pause(random.below(3)).then(() => file.slice(offset, offset + length)));
  return { size: file.length, read, close: vi.fn() };
}

onEachExecutor('random access', (fits) => {
  describe.each(SEEKABLE.filter(fits))('to $name', ({ keyLength, headerBytes, chunkBytes, seal, open }) => {
    const key = seeded(3).bytes(keyLength);
    const chunkAt = (index) => headerBytes + index * (chunkBytes + 16);

    async function opened(file = seal(key, DATA)) {
      const source = sourceFor(file);
      const reader = await open(key, source);
      source.read.mockClear();
      return { reader, source };
    }

    test('gives any range, cut at the end, to reads that run at once', async () => {
      const random = seeded(4);
      for (const size of [0, 1, chunkBytes - 1, chunkBytes, chunkBytes + 1, 2 * chunkBytes, DATA.length]) {
        const { reader } = await opened(seal(key, DATA.subarray(0, size)));
        expect(reader.size).toBe(size);
        const edges = [0, 1, chunkBytes - 1, chunkBytes, size, size + 1, random.below(size + 1), 2 ** 53 - 1];
        await Promise.all(
          edges.flatMap((offset) =>
            edges.map(async (length) => {
              const expected = DATA.subarray(0, size).subarray(offset, offset + length);
              expectBytes(await reader.read(offset, length), expected);
              const streamed = await drain(reader.stream(offset, length));
              expect(streamed.error).toBeUndefined();
              expectBytes(streamed.bytes, expected);
            }),
          ),
        );
      }
    });

    test('takes bytes in any form, or a Blob', async () => {
      const file = seal(key, DATA);
      const shared = new Uint8Array(new SharedArrayBuffer(file.length));
      shared.set(file);
      for (const source of [file.buffer, new DataView(file.buffer), shared, new File([file], 'a')]) {
        const { bytes, chunks } = await drain((await open(key, source)).stream());
        expectBytes(bytes, DATA);
        for (const chunk of chunks) expect(chunk.buffer.byteLength).toBe(chunk.length);
      }
      for (const source of [
        'https://example.invalid/',
        undefined,
        { size: 9 },
        { size: -1, read() {} },
        detach(file),
      ]) {
        expectError(await rejection(open(key, source)), 'INVALID_ARGUMENT', /^source/);
      }
    });

    test('fetches the chunks of a range together, and no others', async () => {
      const { reader, source } = await opened();
      await reader.read(chunkBytes + 5, 2 * chunkBytes - 5);
      await reader.read(7, 0);
      reader.stream();
      await pause();
      expect(source.read.mock.calls.map(([offset, length]) => [offset, offset + length])).toEqual([
        [chunkAt(1), chunkAt(3)],
      ]);
    });

    test('fetches a long range in bounded steps, one ahead of the reader', async () => {
      const data = concat(range(40).map(() => DATA));
      const { reader, source } = await opened(seal(key, data));
      expectBytes(await reader.read(9, data.length), data.subarray(9));
      expectBytes((await drain(reader.stream(9))).bytes, data.subarray(9));
      expect(Math.max(...source.read.mock.calls.map(([, length]) => length))).toBeLessThan(5 * 2 ** 20);
      source.read.mockClear();
      const untilHeldBack = watchBackpressure();
      await reader.stream().getReader().read();
      await untilHeldBack();
      expect(source.read).toHaveBeenCalledTimes(2);
      reader.destroy();
    });

    test('does not open with another key, or when the end is not authentic', async () => {
      const file = seal(key, DATA);
      expectError(await rejection(open(withBitFlipped(key, 9), file)), 'WRONG_KEY');
      for (const length of [0, headerBytes - 1, headerBytes, chunkAt(2), chunkAt(2) + 15]) {
        expectError(await rejection(open(key, file.subarray(0, length))), 'TRUNCATED');
      }
      for (const changed of [
        file.subarray(0, -1),
        concat(file, new Uint8Array(1)),
        withBitFlipped(file, 8 * file.length - 1),
      ]) {
        expectError(await rejection(open(key, changed)), 'AUTH_FAILED');
      }
    });

    test('fails only the ranges that touch damage, and streams all that comes before it', async () => {
      const { reader } = await opened(withBitFlipped(seal(key, DATA), 8 * chunkAt(2)));
      expectError(
        await rejection(reader.read(0, 2 * chunkBytes + 1)),
        'AUTH_FAILED',
        new RegExp(`Chunk 2, at byte ${chunkAt(2)}`),
      );
      expectBytes(await reader.read(3 * chunkBytes, 99), DATA.subarray(3 * chunkBytes, 3 * chunkBytes + 99));
      const { bytes, error } = await drain(reader.stream(5), pause);
      expectError(error, 'AUTH_FAILED');
      expectBytes(bytes, DATA.subarray(5, 2 * chunkBytes));
    });

    test("uses a source's stream, and refuses one of the wrong length or with text", async () => {
      const file = seal(key, DATA);
      let spoil = (bytes) => seeded(5).split(bytes, 9000);
      const source = {
        size: file.length,
        read: vi.fn(),
        stream: (offset, length) => sourceOf(spoil(file.subarray(offset, offset + length))),
      };
      const reader = await open(key, source);
      expectBytes(await reader.read(0, DATA.length), DATA);
      for (spoil of [(bytes) => [bytes.subarray(0, -1)], (bytes) => [bytes, bytes], () => ['text']])
        expectError(await rejection(reader.read(0, DATA.length)), 'SOURCE_FAILED', /asked for/);
      expect(source.read).not.toHaveBeenCalled();
    });

    test("refuses a source's wrong answer, and passes on its own error", async () => {
      const { reader, source } = await opened();
      for (const answer of [new Uint8Array(5), new Uint8Array(1e6), undefined, 'text']) {
        source.read.mockResolvedValue(answer);
        expectError(await rejection(reader.read(0, 1)), 'SOURCE_FAILED', /asked for/);
      }
      source.read.mockRejectedValue(reason);
      expect([
        await rejection(reader.read(0, 1)),
        (await drain(reader.stream())).error,
        await rejection(open(key, source)),
      ]).toEqual([reason, reason, reason]);
    });

    test('obeys a signal or a cancel even while the source hangs, and tells the source', async () => {
      const { reader, source } = await opened();
      source.read.mockReturnValue(new Promise(() => {}));
      const controller = new AbortController();
      const { signal } = controller;
      const cancelled = reader.stream().getReader();
      const pending = [
        reader.read(0, 1, { signal }),
        reader.stream(chunkBytes, 1, { signal }).getReader().read(),
        open(key, source, { signal }),
      ].map(rejection);
      cancelled.read();
      await until(() => source.read.mock.calls.length === 4);
      controller.abort(reason);
      await cancelled.cancel();
      expect(await Promise.all(pending)).toEqual([reason, reason, reason]);
      expect(source.read.mock.calls.map(([, , options]) => options.signal.aborted)).toEqual(Array(4).fill(true));
      expect(await rejection(reader.read(0, 0, { signal }))).toBe(reason);
    });

    test('tells the source of an abort at once, although the event loop is due a turn', async () => {
      const { reader, source } = await opened();
      source.read.mockReturnValue(new Promise(() => {}));
      const controller = new AbortController();
      const pending = rejection(reader.stream(0, 1, { signal: controller.signal }).getReader().read());
      await until(() => source.read.mock.calls.length === 1);
      for (const end = Date.now() + 15; Date.now() < end; );
      controller.abort(reason);
      expect(await pending).toBe(reason);
      expect(source.read.mock.calls.map(([, , options]) => options.signal.aborted)).toEqual([true]);
    });

    test('reports progress, and fails with what onProgress throws', async () => {
      const { reader } = await opened();
      const onProgress = vi.fn();
      await drain(reader.stream(chunkBytes - 3, 10, { onProgress }));
      expect(onProgress.mock.calls).toEqual([[3], [10]]);
      onProgress.mockImplementation(() => {
        throw reason;
      });
      expect((await drain(reader.stream(0, 10, { onProgress }))).error).toBe(reason);
    });

    test('ends every read when it is destroyed, and leaves the source open', async () => {
      const { reader, source } = await opened();
      const [pending, stream] = [rejection(reader.read(0, 1)), reader.stream()];
      reader.destroy();
      for (const error of [await pending, (await drain(stream)).error, await rejection(reader.read(0, 0))])
        expectError(error, 'DESTROYED');
      expectRefusal(() => reader.stream(), 'DESTROYED');
      expect(source.close).not.toHaveBeenCalled();
    });

    test('refuses a range that is not two whole numbers', async () => {
      const { reader } = await opened();
      for (const bad of [-1, 0.5, Number.NaN, 2 ** 53, '1', null]) {
        for (const args of [
          [bad, 1],
          [0, bad],
          [0, 1, bad],
        ]) {
          expectError(await rejection(reader.read(...args)), 'INVALID_ARGUMENT');
          expectRefusal(() => reader.stream(...args), 'INVALID_ARGUMENT');
        }
      }
    });
  });

  test('needs the context, and has copied the key before it first waits', async () => {
    const key = new Uint8Array(32).fill(1);
    const file = seal(chacha20Poly1305, key, DATA, { context: 'a' });
    const opening = ['a', 'b'].map((context) => openSeekable(chacha20Poly1305, key, file, { context }));
    key.fill(0);
    expectError(await rejection(opening[1]), 'WRONG_KEY');
    expect((await opening[0]).size).toBe(DATA.length);
  });
});
