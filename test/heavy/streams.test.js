import { useThreads } from 'snowmelt';
import { beforeEach, describe, expect, test } from 'vitest';
import { run } from '../../scripts/lib/shell.js';
import { onEachEngine } from '../support/backends.js';
import { seeded } from '../support/bytes.js';
import { until, watchBackpressure } from '../support/events.js';
import { rejection } from '../support/expect.js';
import { STREAMS } from '../support/stream-table.js';

const MiB = 2 ** 20;
const GIGABYTE = new Uint8Array(1024 * MiB).fill(1);

/** In processor time, which another process cannot stretch. */
function processorMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

onEachEngine('long streams', (backend) => {
  // In Node, only the addon has threads.
  describe.each(backend === 'wasm' ? [0] : [0, 4])('with %i threads', (threads) => defineTests(backend, threads));
});

function defineTests(backend, threads) {
  beforeEach(() => useThreads(threads));

  // Wasm differs only below the formats, so one format is enough for it.
  const formats = backend === 'wasm' ? ['chunked'] : ['chunked', 'age', 'secretstream'];
  const family = STREAMS.filter(({ name }) => /chacha20/i.test(name) || formats.includes(name.split(' ')[0]));

  test.each(family)(
    '$name lets timers run, and queues under 8 MiB, inside one 1 GiB chunk',
    async ({ keyLength, make, input }) => {
      const key = seeded(1).bytes(keyLength);
      const chunk = input(key, GIGABYTE);
      const seen = { taken: 0, read: 0, ahead: 0, gaps: [] };
      const { readable, writable } = make(key, { onProgress: (bytes) => Object.assign(seen, { taken: bytes }) });
      const [writer, untilHeldBack] = [writable.getWriter(), watchBackpressure()];
      const written = writer.write(chunk).then(() => writer.close());
      await untilHeldBack();

      let last = { wall: performance.now(), processor: processorMs() };
      const timer = setInterval(() => {
        const now = { wall: performance.now(), processor: processorMs() };
        seen.gaps.push(Math.min(now.wall - last.wall, now.processor - last.processor));
        last = now;
      }, 1);
      for await (const { length } of readable) {
        seen.read += length;
        seen.ahead = Math.max(seen.ahead, seen.taken - seen.read);
      }
      const ticksBeforeEnd = seen.gaps.length;
      await until(() => seen.gaps.length > ticksBeforeEnd);
      clearInterval(timer);
      await written;

      expect(seen.read).toBeGreaterThanOrEqual(GIGABYTE.length);
      expect(seen.ahead).toBeLessThan(8 * MiB);
      // The collector may pause once for longer, to free the gigabyte of an earlier test.
      expect(seen.gaps.length).toBeGreaterThan(5);
      expect(seen.gaps.sort((a, b) => b - a)[1]).toBeLessThan(50);
    },
  );

  test('a signal fired by a timer stops a 1 GiB chunk part way', async () => {
    const [{ keyLength, make }] = STREAMS;
    let taken = 0;
    const { readable, writable } = make(new Uint8Array(keyLength), {
      signal: AbortSignal.timeout(5),
      onProgress: (bytes) => {
        taken = bytes;
      },
    });
    const ends = await Promise.all(
      [writable.getWriter().write(GIGABYTE), readable.pipeTo(new WritableStream())].map(rejection),
    );
    expect(ends.map(({ name }) => name)).toEqual(['TimeoutError', 'TimeoutError']);
    expect(taken).toBeLessThan(GIGABYTE.length / 2);
  });

  test.each(formats)('a %s stream past 4 GiB comes back whole, within 32 MiB of a plain copy', async (format) => {
    const pipe = async (kind) =>
      JSON.parse(
        await run([process.execPath, 'test/support/long-pipe.js', kind], {
          ...process.env,
          SNOWMELT_BACKEND: backend,
          SNOWMELT_THREADS: `${threads}`,
        }),
      );
    const [plain, encrypted] = await Promise.all([pipe('copy'), pipe(format)]);
    console.log(
      `${format} on ${backend} with ${threads} threads: ${encrypted.peakMiB} MiB at the peak, against ${plain.peakMiB} for a plain copy`,
    );
    expect(encrypted.matchingBytes).toBe(2 ** 32 + 2 ** 27);
    expect(encrypted.peakMiB - plain.peakMiB).toBeLessThan(32);
  });
}
