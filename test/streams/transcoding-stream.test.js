import { threads } from 'snowmelt';
import { describe, expect, test, vi } from 'vitest';
import { concat, detach, range, seeded } from '../support/bytes.js';
import { watchBackpressure } from '../support/events.js';
import { onEachExecutor } from '../support/executors.js';
import { expectBytes, expectError, expectRefusal, rejection } from '../support/expect.js';
import { foreignCopy } from '../support/realm.js';
import { STREAMS } from '../support/stream-table.js';
import { attempt, drain, pause, sourceOf, through } from '../support/streams.js';

const SMALL = seeded(1).bytes(70_001);
const LARGE = seeded(2).bytes(1_500_000);

onEachExecutor('streams', (fits) => {
  describe.each(STREAMS.filter(fits))('$name', ({ keyLength, make, input, plaintext, seals }) => {
    const key = seeded(3).bytes(keyLength);
    const reason = new Error('from outside');
    const check = (output, expected) => expectBytes(plaintext(key, output), expected);

    /** What came out before a failure must not pass for a whole message. */
    function expectUnfinished({ bytes }) {
      if (seals) expectRefusal(() => plaintext(key, bytes), ['TRUNCATED', 'AUTH_FAILED']);
    }

    /** A stream with a write that waits for the reader. */
    async function stalled(chunk, options) {
      const [stream, untilHeldBack] = [make(key, options), watchBackpressure()];
      const writer = stream.writable.getWriter();
      const write = rejection(writer.write(chunk));
      await untilHeldBack();
      return { readable: stream.readable, writer, write };
    }

    test('gives the same bytes for any chunking', async () => {
      const random = seeded(4);
      for (const [data, longest] of [
        [SMALL.subarray(0, 300), 1],
        [SMALL, 700],
        [SMALL, 40_000],
        [LARGE, 900_000],
      ]) {
        check(await through(make(key), random.split(input(key, data), longest)), data);
      }
    });

    test('handles empty plaintext', async () => {
      const empty = new Uint8Array(0);
      check(
        await through(
          make(key),
          [input(key, empty)].filter(({ length }) => length > 0),
        ),
        empty,
      );
      check(await through(make(key), [empty, input(key, empty), empty]), empty);
    });

    test('takes every form of bytes as a chunk', async () => {
      const bytes = input(key, SMALL);
      const shared = new Uint8Array(new SharedArrayBuffer(bytes.length - 32));
      shared.set(bytes.subarray(32));
      const chunks = [
        bytes.slice(0, 8).buffer,
        new DataView(bytes.buffer, 8, 8),
        new Uint32Array(bytes.buffer, 16, 2),
        foreignCopy(bytes.subarray(24, 32)),
        shared,
      ];
      check(await through(make(key), chunks), SMALL);
    });

    test('fails on a chunk that is not bytes, with a hint', async () => {
      const bad = [
        ['text', /TextEncoder/],
        [new Blob(['a']), /blob\.stream/],
        [undefined, /undefined/],
        [detach(new Uint8Array(9)), /detached/],
        [detach(new DataView(new ArrayBuffer(9))), /detached/],
      ];
      for (const [chunk, hint] of bad) {
        const result = await attempt(make(key), [input(key, SMALL).subarray(0, 40_000), chunk]);
        expectError(result.error, 'INVALID_ARGUMENT', hint);
        expectUnfinished(result);
      }
    });

    test.each([
      ['detached', detach],
      ['shrunk', (chunk) => chunk.buffer.resize(chunk.length - 1)],
    ])('fails on a buffer that is %s while its write is queued or under way', async (_, spoil) => {
      const [bytes, untilHeldBack] = [input(key, LARGE), watchBackpressure()];
      for (const underWay of [false, true]) {
        const chunk = new Uint8Array(new ArrayBuffer(bytes.length, { maxByteLength: bytes.length }));
        chunk.set(bytes);
        const { readable, writable } = make(key);
        const writer = writable.getWriter();
        const writes = [writer.write(chunk), writer.close()].map(rejection);
        if (underWay) await untilHeldBack();
        spoil(chunk);
        const result = await drain(readable);
        for (const error of [result.error, ...(await Promise.all(writes))]) expectError(error, 'INVALID_ARGUMENT');
        expectUnfinished(result);
      }
    });

    test('is unaffected when the key is wiped, the written buffer reused, and the read chunks transferred', async () => {
      const ownKey = key.slice();
      const { readable, writable } = make(ownKey);
      ownKey.fill(0);
      const moved = [];
      const sink = new WritableStream({
        write: (chunk) => void moved.push(structuredClone(chunk, { transfer: [chunk.buffer] })),
      });
      const reading = readable.pipeTo(sink);
      const writer = writable.getWriter();
      const buffer = new Uint8Array(30_000);
      for (const piece of seeded(5).split(input(key, SMALL), buffer.length)) {
        buffer.set(piece);
        await writer.write(buffer.subarray(0, piece.length));
        buffer.fill(0xff);
      }
      await Promise.all([writer.close(), reading]);
      check(concat(moved), SMALL);
      for (const chunk of moved) expect(chunk.buffer.byteLength).toBe(chunk.length);
    });

    test('holds a large chunk back until the reader takes it', async () => {
      let taken = 0;
      const { readable, writer } = await stalled(input(key, LARGE), {
        onProgress: (bytes) => {
          taken = bytes;
        },
      });
      // With threads, the runs in flight come on top.
      expect(taken).toBeLessThan(threads() === 0 ? 600_000 : 1_000_000);
      writer.close();
      check((await drain(readable)).bytes, LARGE);
    });

    test('lets a short message be written and closed before anyone reads', async () => {
      const { readable, writable } = make(key);
      const writer = writable.getWriter();
      await writer.write(input(key, SMALL));
      await writer.close();
      check((await drain(readable)).bytes, SMALL);
    });

    test('reports the input so far, and fails with what onProgress throws', async () => {
      const bytes = input(key, SMALL);
      const seen = [];
      await through(make(key, { onProgress: (count) => seen.push(count) }), [bytes.subarray(0, 5), bytes.subarray(5)]);
      expect(seen).toEqual([5, bytes.length]);

      const result = await attempt(
        make(key, {
          onProgress: () => {
            throw reason;
          },
        }),
        [bytes],
      );
      expect(result.error).toBe(reason);
      expectUnfinished(result);
    });

    test("passes a source's error on unchanged", async () => {
      const chunks = [input(key, SMALL)];
      const source = new ReadableStream({
        pull: (controller) =>
          chunks.length ? controller.enqueue(chunks.pop()) : pause().then(() => controller.error(reason)),
      });
      const result = await drain(source.pipeThrough(make(key)));
      expect(result.error).toBe(reason);
      expectUnfinished(result);
    });

    test('passes an abort on while a write waits for the reader', async () => {
      const { readable, writer, write } = await stalled(input(key, LARGE));
      await writer.abort(reason);
      expect(await write).toBe(reason);
      const result = await drain(readable);
      expect(result.error).toBe(reason);
      expectUnfinished(result);
    });

    test('passes an abort on to a reader that is not reading', async () => {
      const { readable, writable } = make(key);
      await writable.abort(reason);
      expect(await rejection(readable.getReader().closed)).toBe(reason);
    });

    test("passes a reader's cancel back to a waiting write and to the source", async () => {
      const { readable, writer, write } = await stalled(input(key, LARGE));
      await readable.cancel(reason);
      expect([await write, await rejection(writer.closed)]).toEqual([reason, reason]);

      const cancelled = new Promise((cancel) => new ReadableStream({ cancel }).pipeThrough(make(key)).cancel(reason));
      expect(await cancelled).toBe(reason);
    });

    test('fails at both ends with the reason of its signal, even inside a chunk', async () => {
      const controller = new AbortController();
      const { readable, write } = await stalled(input(key, LARGE), { signal: controller.signal });
      controller.abort(reason);
      expect([await write, (await drain(readable)).error]).toEqual([reason, reason]);

      const late = await attempt(make(key, { signal: controller.signal }), [input(key, SMALL)]);
      expect([late.error, late.bytes.length]).toEqual([reason, 0]);
    });

    test('stops at once when onProgress fires the signal', async () => {
      const controller = new AbortController();
      const onProgress = vi.fn(() => controller.abort(reason));
      expect((await attempt(make(key, { signal: controller.signal, onProgress }), [input(key, LARGE)])).error).toBe(
        reason,
      );
      expect(onProgress).toHaveBeenCalledOnce();
    });

    test('lets go of a long-lived signal when it ends', async () => {
      const listeners = new Set();
      const signal = {
        aborted: false,
        addEventListener: (_, listener) => listeners.add(listener),
        removeEventListener: (_, listener) => listeners.delete(listener),
      };
      const streams = range(3).map(() => make(key, { signal }));
      expect(listeners.size).toBe(3);
      await Promise.all([
        through(streams[0], [input(key, SMALL)]),
        attempt(streams[1], ['text']),
        streams[2].readable.cancel(),
      ]);
      expect(listeners.size).toBe(0);
    });

    test('works where streams lack for await', async () => {
      const { prototype } = ReadableStream;
      const saved = Object.getOwnPropertyDescriptors(prototype);
      delete prototype[Symbol.asyncIterator];
      delete prototype.values;
      try {
        check((await drain(sourceOf([input(key, SMALL)]).pipeThrough(make(key)))).bytes, SMALL);
      } finally {
        Object.defineProperties(prototype, saved);
      }
    });

    test('refuses a bad key or bad options at once', () => {
      expectRefusal(() => make('passphrase'), 'INVALID_ARGUMENT', /age/);
      expectRefusal(() => make(key.subarray(0, 15)), 'INVALID_ARGUMENT', /key/);
      for (const options of [
        key,
        'context',
        { position: 1 },
        { associatedData: key },
        { signal: {} },
        { onProgress: 1 },
        new AbortController().signal,
      ]) {
        expectRefusal(() => make(key, options), 'INVALID_ARGUMENT');
      }
    });
  });
});
