// Many things at once, and large settings with little data. Each runs in a process of its own, on the built package.
import { describe, expect, test } from 'vitest';
import { EVERY_BACKEND } from '../support/every-backend.js';
import { runScript } from '../support/scripts.js';

/**
 * `setUp` is not watched. Gaps are in the calling thread's own processor time, which other work cannot stretch.
 * The longest has a looser bound: the collector may pause once, and a list of recipients is checked in one go.
 */
function watch(backend, setUp, work, env) {
  return runScript(
    `import { readFileSync } from 'node:fs';
    import 'snowmelt/fallback';
    import * as snowmelt from 'snowmelt';
    import * as age from 'snowmelt/age';
    import { chacha20Poly1305 as aead } from 'snowmelt/chacha';
    import * as secretstream from 'snowmelt/secretstream';
    const key = snowmelt.randomBytes(32);
    const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
    async function through({ readable, writable }, bytes) {
      const writer = writable.getWriter();
      writer.write(bytes).then(() => writer.close());
      let length = 0;
      for await (const chunk of readable) length += chunk.length;
      return length;
    }
    ${setUp}
    const clock = () => Number(readFileSync('/proc/thread-self/schedstat', 'latin1').split(' ')[0]) / 1e6;
    const [gaps, before] = [[0], process.memoryUsage.rss()];
    let [last, peak] = [clock(), before];
    function tick() {
      gaps.push(clock() - last);
      peak = Math.max(peak, process.memoryUsage.rss());
      last = clock();
    }
    const timer = setInterval(tick, 1);
    const result = await (async () => { ${work} })();
    tick();
    clearInterval(timer);
    gaps.sort((a, b) => b - a);
    console.log(JSON.stringify({ result, longestMs: gaps[0], secondMs: gaps[1], addedMiB: (peak - before) / 2 ** 20 }));`,
    { SNOWMELT_BACKEND: backend, ...env },
  );
}

function expectCalm({ longestMs, secondMs, addedMiB }, mostMiB) {
  expect(secondMs).toBeLessThan(50);
  expect(longestMs).toBeLessThan(150);
  expect(addedMiB).toBeLessThan(mostMiB);
}

describe.each(EVERY_BACKEND)('on %s', (backend) => {
  const size = backend === 'js' ? 40_000 : 1_200_000;
  const hasThreads = !['wasm', 'js'].includes(backend);

  test('1,000 streams at once let timers run', async () => {
    const seen = await watch(
      backend,
      `const [data, streams] = [new Uint8Array(${size}), times(1000, () => new snowmelt.SealStream(aead, key))];`,
      `const lengths = [];
      for (const stream of streams) {
        lengths.push(through(stream, data));
        if (lengths.length % 100 === 0) await new Promise(setImmediate);
      }
      return new Set(await Promise.all(lengths)).has(snowmelt.sealedSize(data.length));`,
    );
    expect(seen.result).toBe(true);
    // Each may keep 256 KiB for its reader.
    expectCalm(seen, 512);
  });

  test('1,000 seekable reads at once let timers run', async () => {
    const seen = await watch(
      backend,
      `const { identity: identities, recipient: recipients } = age.generateIdentity();
      const reader = await age.openSeekable(await age.encrypt(new Uint8Array(2_000_000), { recipients }), { identities });`,
      'return (await Promise.all(times(1000, (i) => reader.read(1999 * i, 100)))).filter(({ length }) => length === 100).length;',
    );
    expect(seen.result).toBe(1000);
    expectCalm(seen, 192);
  });

  test('1,020 post-quantum recipients let timers run', async () => {
    const seen = await watch(
      backend,
      `const [other, ours] = times(2, () => age.generateIdentity({ postQuantum: true }));
      const recipients = [...Array(1019).fill(other.recipient), ours.recipient];`,
      `const file = await age.encrypt('hi', { recipients, armor: true });
      return (await age.decrypt(file, { identities: ours.identity })).length;`,
    );
    expect(seen.result).toBe(2);
    expectCalm(seen, 128);
  });

  test('secretstream with a chunkSize of 2^30 takes memory for its five bytes only', async () => {
    const seen = await watch(
      backend,
      'await through(new secretstream.EncryptStream(key, { chunkSize: 9 }), key);',
      `const [sealing, opening] = [secretstream.EncryptStream, secretstream.DecryptStream].map((Stream) => new Stream(key, { chunkSize: 2 ** 30 }));
      return through({ writable: sealing.writable, readable: sealing.readable.pipeThrough(opening) }, new Uint8Array(5));`,
    );
    expect(seen.result).toBe(5);
    expectCalm(seen, 16);
  });

  test('20 passphrases at once take the memory of those that run', async () => {
    const [workFactor, tableMiB] = backend === 'js' ? [14, 16] : [16, 64];
    const seen = await watch(
      backend,
      "await age.encrypt('hi', { passphrase: 'x', workFactor: 1 });",
      `return (await Promise.all(times(20, () => age.encrypt('hi', { passphrase: 'x', workFactor: ${workFactor} })))).length;`,
      { SNOWMELT_THREADS: '2' },
    );
    expect(seen.result).toBe(20);
    expectCalm(seen, (hasThreads ? 2 : 1) * tableMiB + 32);
  });

  if (backend === 'js') return;

  test('encrypt and decrypt, once they have taken their input, need their output and no further copy', async () => {
    const setUp = `const { identity: identities, recipient: recipients } = age.generateIdentity();
      const data = new Uint8Array(2 ** 28).fill(1);
      const file = await age.encrypt(data, { recipients });`;
    for (const call of ['encrypt(data, { recipients })', 'decrypt(file, { identities })']) {
      const seen = await watch(backend, `${setUp} const pending = age.${call};`, 'return (await pending).length;');
      expect(seen.result).toBeGreaterThanOrEqual(2 ** 28);
      expectCalm(seen, 256 + 32);
    }
  });
});
