import { OpenStream, readAll, readBlob, seal } from 'snowmelt';
import { chacha20Poly1305 as aead } from 'snowmelt/chacha';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { concat, seeded, withBitFlipped } from '../support/bytes.js';
import { expectBytes, expectError, rejection } from '../support/expect.js';
import { sourceOf } from '../support/streams.js';

const [KEY, DATA] = [seeded(1).bytes(32), concat(Array(9).fill(seeded(2).bytes(1_000_003)))];
const SEALED = seal(aead, KEY, DATA);
const opening = (file, key = KEY) => sourceOf([file]).pipeThrough(new OpenStream(aead, key));
const viaBlob = async (...args) => new Uint8Array(await (await readBlob(...args)).arrayBuffer());

describe.each([
  ['readAll', readAll],
  ['readBlob', viaBlob],
])('%s', (_, collect) => {
  test('gives every byte, in memory of its own', async () => {
    const bytes = await collect(opening(SEALED));
    expectBytes(bytes, DATA);
    expect([bytes.buffer.byteLength, await collect(sourceOf([]))]).toEqual([DATA.length, new Uint8Array(0)]);
  });

  test('takes chunks in any form, and leaves them as they are', async () => {
    const shared = new Uint8Array(new SharedArrayBuffer(1)).fill(5);
    const chunks = [Uint8Array.of(1), new Uint8Array(0), Uint8Array.of(2).buffer, Uint16Array.of(0x0303), shared];
    expect([await collect(sourceOf(chunks)), chunks[0][0]]).toEqual([Uint8Array.of(1, 2, 3, 3, 5), 1]);
  });

  test('is not fooled by a stream that uses one buffer again', async () => {
    const buffer = new Uint8Array(1);
    const pull = (controller) => (++buffer[0] < 4 ? controller.enqueue(buffer) : controller.close());
    expect(await collect(new ReadableStream({ pull }, { highWaterMark: 0 }))).toEqual(Uint8Array.of(1, 2, 3));
  });

  test("rejects with the stream's own error", async () => {
    expectError(await rejection(collect(opening(SEALED, withBitFlipped(KEY, 0)))), 'WRONG_KEY');
    expectError(await rejection(collect(opening(withBitFlipped(SEALED, 8 * 8_000_000)))), 'AUTH_FAILED');
    const failing = new ReadableStream({ pull: (controller) => controller.error('a reason') });
    expect(await rejection(collect(failing))).toBe('a reason');
  });

  test('obeys its signal, even while the stream hangs or never pauses, and cancels the stream', async () => {
    for (const pull of [() => new Promise(() => {}), (controller) => controller.enqueue(new Uint8Array(0))]) {
      for (const signal of [AbortSignal.abort('enough'), AbortSignal.timeout(5)]) {
        const cancel = vi.fn(() => new Promise(() => {}));
        expect(await rejection(collect(new ReadableStream({ pull, cancel }), { signal }))).toBe(signal.reason);
        expect(cancel.mock.calls.map(([reason]) => reason)).toEqual([signal.reason]);
      }
    }
  });

  test('refuses text, what is no stream, a locked one, and unknown options', async () => {
    const locked = sourceOf([]);
    locked.getReader();
    for (const args of [[sourceOf(['text'])], [new OpenStream(aead, KEY)], [], [locked], [sourceOf([]), { limit: 1 }]])
      expectError(await rejection(collect(...args)), 'INVALID_ARGUMENT');
  });
});

test('readBlob gives the type that is asked for, and none by default', async () => {
  const blobs = [await readBlob(sourceOf([KEY]), { type: 'image/png' }), await readBlob(sourceOf([KEY]))];
  expect(blobs.map(({ type }) => type)).toEqual(['image/png', '']);
  expectError(await rejection(readBlob(sourceOf([]), { type: 1 })), 'INVALID_ARGUMENT');
});

test('readBlob fails if the browser has no room for the Blob, and does not give one that cannot be read', async () => {
  const reads = vi.spyOn(Blob.prototype, 'arrayBuffer').mockRejectedValue(new DOMException('', 'NotReadableError'));
  onTestFinished(() => reads.mockRestore());
  expectError(await rejection(readBlob(opening(SEALED))), 'LIMIT_EXCEEDED', /no room/);
});
