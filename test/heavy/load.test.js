// Memory and time under load. Each case runs in a process of its own, on the built package.
import { describe, expect, test } from 'vitest';
import { EVERY_BACKEND } from '../support/every-backend.js';
import { scratchFolder } from '../support/install.js';
import { runScript } from '../support/scripts.js';

const folder = scratchFolder();

/** Gives the result, and the most memory that the work added, in MB. */
function measure(env, setUp, work) {
  return runScript(
    `import * as fs from 'node:fs';
    import 'snowmelt/fallback';
    import * as snowmelt from 'snowmelt';
    import { chacha20Poly1305 as aead } from 'snowmelt/chacha';
    import { argon2id } from 'snowmelt/kdf';
    import { fileSource, transformFile } from 'snowmelt/node';
    const [key, MiB, path] = [snowmelt.randomBytes(32), 2 ** 20, ${JSON.stringify(`${folder}/file`)}];
    const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));
    ${setUp}
    const before = process.memoryUsage.rss();
    fs.writeFileSync('/proc/self/clear_refs', '5');
    const result = await (async () => { ${work} })();
    const peak = 1024 * /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status', 'latin1'))[1];
    console.log(JSON.stringify({ result, addedMB: (peak - before) / 1e6 }));`,
    env,
  );
}

const SETTINGS = [...EVERY_BACKEND.map((backend) => [backend, '2']), [EVERY_BACKEND[0], '8']];

describe.each(SETTINGS)('on %s with %s threads', (backend, threads) => {
  const env = { SNOWMELT_BACKEND: backend, SNOWMELT_THREADS: threads };
  // The js backend is too slow for the full amounts of data.
  const [share, hashes] = backend === 'js' ? [1 / 6, 1000] : [1, 3000];

  test('200 viewers who stop after 12 MiB take under 300 MB', async () => {
    const { result, addedMB } = await measure(
      env,
      `fs.writeFileSync(path, snowmelt.seal(aead, key, new Uint8Array(40 * MiB)));
      const source = await fileSource(path);`,
      `globalThis.viewers = await times(200, async () => {
        const reader = await snowmelt.openSeekable(aead, key, source);
        const body = snowmelt.rangeResponse(reader, new Request('http://localhost/')).body.getReader();
        for (let count = 0; count < ${12 * share} * MiB; ) count += (await body.read()).value.length;
        return body;
      });
      await new Promise((resolve) => setTimeout(resolve, 500));
      return viewers.length;`,
    );
    expect(result).toBe(200);
    expect(addedMB).toBeLessThan(300);
  });

  test('300 files at once take under 300 MB', async () => {
    const { result, addedMB } = await measure(
      env,
      `fs.writeFileSync(path, new Uint8Array(${6 * share} * MiB));`,
      `const sizes = await times(300, async (i) => {
        await transformFile(path, path + i, new snowmelt.SealStream(aead, key));
        return [fs.statSync(path + i).size, fs.rmSync(path + i)][0];
      });
      return sizes.every((size) => size === snowmelt.sealedSize(${6 * share} * MiB));`,
    );
    expect(result).toBe(true);
    expect(addedMB).toBeLessThan(300);
  });

  test('2,000 short reads at once from one upload take under 100 MB', async () => {
    const { result, addedMB } = await measure(
      env,
      `fs.writeFileSync(path, new Uint8Array(20 * MiB));
      const upload = await snowmelt.sealSeekable(aead, key, await fileSource(path));`,
      'return (await times(2000, (i) => upload.read(10_000 * i, 100))).filter(({ length }) => length === 100).length;',
    );
    expect(result).toBe(2000);
    expect(addedMB).toBeLessThan(100);
  });

  test('ten times as many small password hashes at once cost about ten times as much', async () => {
    const { result } = await measure(
      env,
      `async function cost(count) {
        const start = process.cpuUsage();
        await times(count, () => argon2id('x', key, 32, { memoryKiB: 8, passes: 1, lanes: 1 }));
        return process.cpuUsage(start).user;
      }
      await cost(${hashes});`,
      `return (await cost(${10 * hashes})) / (await cost(${hashes}));`,
    );
    expect(result).toBeLessThan(20);
  });
});
