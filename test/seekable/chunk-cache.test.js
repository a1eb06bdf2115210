// What the short reads of one seekable reader share.
import { describe, expect, test, vi } from 'vitest';
import { concat, range, seeded, withBitFlipped } from '../support/bytes.js';
import { expectBytes, expectError, rejection } from '../support/expect.js';
import { SEEKABLE } from '../support/seekable-table.js';
import { drain, pause } from '../support/streams.js';

const [KEY, DATA] = [seeded(1).bytes(32), seeded(2).bytes(3_000_000)];

describe.each([SEEKABLE[0], SEEKABLE.at(-1)])('reads of $name', ({ headerBytes, chunkBytes, seal, open }) => {
  const FILE = seal(KEY, DATA);
  const damagedIn = (index) => withBitFlipped(FILE, 8 * (headerBytes + index * (chunkBytes + 16) + 5));

  async function opened(file = FILE) {
    const read = vi.fn((offset, length) => pause().then(() => file.slice(offset, offset + length)));
    const reader = await open(KEY, { size: file.length, read });
    read.mockClear();
    return { reader, read };
  }

  test('get copies, from read() and stream() alike', async () => {
    const { reader, read } = await opened();
    (await reader.read(9, 99)).fill(0);
    (await drain(reader.stream(9, 99))).chunks[0].fill(0);
    expectBytes(await reader.read(9, 99), DATA.subarray(9, 108));
    expect(read).toHaveBeenCalledOnce();
  });

  test('keep 1 MiB, and drop what was used longest ago', async () => {
    const { reader, read } = await opened();
    const count = 2 ** 20 / chunkBytes;
    for (const index of [...range(count), 0, count]) await reader.read(index * chunkBytes + 1, 1);
    read.mockClear();
    await reader.read(1, 1);
    expect(read).not.toHaveBeenCalled();
    await reader.read(chunkBytes + 1, 1);
    expect(read).toHaveBeenCalledOnce();
  });

  test('that follow one another fetch ever further ahead, and no chunk twice', async () => {
    const { reader, read } = await opened();
    for (let at = 0; at < DATA.length; at += 10_000)
      expectBytes(await reader.read(at, 10_000), DATA.subarray(at, at + 10_000));
    expect(read.mock.calls.length).toBeLessThan(15);
    expect(read.mock.calls.reduce((sum, [, length]) => sum + length, headerBytes)).toBe(FILE.length);
  });

  test('are not failed by damage that was only read ahead, or that only another read needs', async () => {
    const { reader } = await opened(damagedIn(5));
    for (const index of range(5)) await reader.read(index * chunkBytes, chunkBytes);
    const [across, after] = [rejection(reader.read(5 * chunkBytes, 3 * chunkBytes)), reader.read(6 * chunkBytes, 9)];
    expectError(await across, 'AUTH_FAILED', /Chunk 5,/);
    expectBytes(await after, DATA.subarray(6 * chunkBytes, 6 * chunkBytes + 9));
  });

  test("are not failed by the source's error for a part that was only read ahead", async () => {
    const { reader, read } = await opened();
    const badSpot = headerBytes + 9 * (chunkBytes + 16);
    read.mockImplementation(async (offset, length) => {
      if (offset + length > badSpot) throw new Error('a bad sector');
      return FILE.slice(offset, offset + length);
    });
    for (const index of range(9)) await reader.read(index * chunkBytes, chunkBytes);
    expect((await rejection(reader.read(9 * chunkBytes, 1))).message).toBe('a bad sector');
  });

  test('that come one at a time work on a source with one buffer and one position', async () => {
    const data = concat(Array(4).fill(DATA));
    const [file, buffer] = [seal(KEY, data), new Uint8Array(5 * 2 ** 20)];
    let position;
    async function read(offset, length) {
      position = offset;
      await Promise.resolve();
      buffer.set(file.subarray(position, position + length));
      return buffer.subarray(0, length);
    }
    const reader = await open(KEY, { size: file.length, read });
    expectBytes(await reader.read(0, data.length), data);
    expectBytes((await drain(reader.stream(), pause)).bytes, data);
    for (let at = 0; at < 2e6; at += 50_000) expectBytes(await reader.read(at, 50_000), data.subarray(at, at + 50_000));
  });

  test("go on when the read that began their fetch is aborted, and stop the source's work when all are", async () => {
    const { reader, read } = await opened();
    const [first, second] = [new AbortController(), new AbortController()];
    const reads = [
      reader.read(0, 9, { signal: first.signal }),
      reader.read(5, 9),
      reader.read(1e6, 9, { signal: first.signal }),
      reader.read(1e6, 9, { signal: second.signal }),
    ].map((reading) => reading.catch(String));
    first.abort('first');
    second.abort('second');
    expect(await Promise.all(reads)).toEqual(['first', DATA.slice(5, 14), 'first', 'second']);
    expect(read.mock.calls.map(([, , { signal }]) => signal.aborted)).toEqual([false, true]);
    expectBytes(await reader.read(1e6, 9), DATA.subarray(1e6, 1e6 + 9));
  });

  test('that wait in line for the source can be aborted there', async () => {
    const { reader, read } = await opened();
    const signal = AbortSignal.timeout(5);
    const others = new AbortController();
    read.mockReturnValue(new Promise(() => {}));
    const stuck = range(6).map((i) => rejection(reader.read(2 * i * chunkBytes + 1, 1, { signal: others.signal })));
    expect(await rejection(reader.read(2e6, 1, { signal }))).toBe(signal.reason);
    others.abort();
    await Promise.all(stuck);
    await pause();
    expect(read).toHaveBeenCalledTimes(6);
  });

  test.each(range(3))('each get their own bytes or their own error, in a seeded mix (%i)', async (seed) => {
    const [random, bad] = [seeded(seed), 7];
    const { reader } = await opened(damagedIn(bad));
    async function user() {
      let offset = 0;
      for (let turn = 0; turn < 25; turn++) {
        if (random.below(2)) offset = random.below(random.below(2) ? 12 * chunkBytes : DATA.length);
        const [length, controller] = [1 + random.below(random.below(4) ? 40_000 : 400_000), new AbortController()];
        if (random.below(4) === 0) pause(random.below(2)).then(() => controller.abort('enough'));
        const result = await reader.read(offset, length, { signal: controller.signal }).catch((error) => error);
        const touchesDamage = offset < (bad + 1) * chunkBytes && offset + length > bad * chunkBytes;
        if (result === 'enough') expect(controller.signal.aborted).toBe(true);
        else if (touchesDamage) expectError(result, 'AUTH_FAILED', /Chunk 7,/);
        else expectBytes(result, DATA.subarray(offset, offset + length));
        offset += length;
      }
    }
    await Promise.all(range(seed === 0 ? 1 : 12).map(user));
  });
});
