// The addon's threads, as a plain Node process sees them.
import { describe, expect, test } from 'vitest';
import { BACKENDS } from '../support/backends.js';
import { runScript } from '../support/scripts.js';

const PRELUDE = `
  import { readdirSync } from 'node:fs';
  import { setTimeout as sleep } from 'node:timers/promises';
  import { threads, useThreads } from 'snowmelt';
  import { decrypt, encrypt, generateIdentity } from 'snowmelt/age';
  const { identity: identities, recipient: recipients } = generateIdentity();
  const countThreads = () => readdirSync('/proc/self/task').length;
  const report = (value) => console.log(JSON.stringify(value));`;

test('SNOWMELT_THREADS sets the count, and a wrong one is refused', async () => {
  const source = `import { threads } from 'snowmelt';
    try { console.log(threads()); } catch (error) { console.log(JSON.stringify(error.code)); }`;
  const answers = [];
  for (const value of ['0', '5', '65', 'many', '-1'])
    answers.push(await runScript(source, { SNOWMELT_THREADS: value }));
  expect(answers).toEqual([0, 5, ...Array(3).fill('INVALID_ARGUMENT')]);
});

const hasAddon = BACKENDS[0] !== 'wasm' || process.env.SNOWMELT_STRICT;

describe.runIf(hasAddon && process.platform === 'linux')('native threads', () => {
  test('start for long data alone, keep to the count all together, and end when idle', async () => {
    const added = await runScript(`${PRELUDE}
      useThreads(3);
      const before = countThreads();
      await encrypt(new Uint8Array(2 ** 20), { recipients });
      const afterShort = countThreads() - before;
      let most = 0;
      const onProgress = () => { most = Math.max(most, countThreads() - before); };
      const long = () => encrypt(new Uint8Array(2 ** 25), { recipients, onProgress });
      // A thread starts only when the others are busy.
      while (most < 3) await Promise.all([long(), long(), long(), ...Array.from({ length: 5 }, () => encrypt('hi', { passphrase: 'x', workFactor: 14, onProgress }))]);
      while (countThreads() > before) await sleep(100);
      const again = await decrypt(await long(), { identities });
      report({ afterShort, most, length: again.length });`);
    expect(added).toEqual({ afterShort: 0, most: 3, length: 2 ** 25 });
  });

  test('hold the process open only while they work', async () => {
    const atExit = await runScript(`${PRELUDE}
      const before = countThreads();
      let isDone = false;
      encrypt(new Uint8Array(2 ** 24), { passphrase: 'x', workFactor: 15 }).then(() => { isDone = true; });
      process.on('beforeExit', () => report({ isDone, stillIdling: countThreads() > before }));`);
    expect(atExit).toEqual({ isDone: true, stillIdling: true });
  });

  test.each([
    "encrypt('hi', { passphrase: 'x' })",
    "scrypt('x', new Uint8Array(16), 32, { N: 1024, r: 8, p: 200 })",
    "argon2id('x', new Uint8Array(16), 32, { memoryKiB: 65536, passes: 6, lanes: 4 })",
  ])('take %s off the calling thread', async (call) => {
    const share = await runScript(`${PRELUDE}
      import { readFileSync } from 'node:fs';
      import { argon2id, scrypt } from 'snowmelt/kdf';
      const own = () => Number(readFileSync('/proc/thread-self/schedstat', 'latin1').split(' ')[0]) / 1000;
      const [ownBefore, allBefore] = [own(), process.cpuUsage()];
      await ${call};
      const { user, system } = process.cpuUsage(allBefore);
      report((own() - ownBefore) / (user + system));`);
    expect(share).toBeLessThan(0.5);
  });

  test('run no more password hashes at once than a container has memory for', async () => {
    const { order, isWithinLimit } = await runScript(`${PRELUDE}
      import { readFileSync } from 'node:fs';
      import { argon2id } from 'snowmelt/kdf';
      useThreads(4);
      const peakBytes = () => 1024 * /VmHWM:\\s*(\\d+)/.exec(readFileSync('/proc/self/status', 'latin1'))[1];
      const limit = process.memoryUsage.rss() + 240 * 2 ** 20;
      process.constrainedMemory = () => limit;
      const order = [];
      await Promise.all([0, 1, 2].map((i) => {
        const onProgress = (share) => share === 1 || order.at(-1) === i || order.push(i);
        return argon2id('x', new Uint8Array(16), 32, { memoryKiB: 140 * 1024, passes: 1, onProgress });
      }));
      report({ order, isWithinLimit: peakBytes() < limit });`);
    expect([order, isWithinLimit]).toEqual([[0, 1, 2], true]);
  });

  test('are used again once a file descriptor is free, if none was at first', async () => {
    const names = await runScript(`
      import { execFileSync } from 'node:child_process';
      import { closeSync, openSync } from 'node:fs';
      import { backend, backends, equalBytes } from 'snowmelt';
      execFileSync('prlimit', ['--pid', String(process.pid), '--nofile=64']);
      const held = [];
      try { for (;;) held.push(openSync('/dev/null')); } catch {}
      const during = [equalBytes(new Uint8Array(1), new Uint8Array(1)), backend(), backends()[0]];
      for (const descriptor of held) closeSync(descriptor);
      console.log(JSON.stringify([...during, backend(), backends()[0]]));`);
    expect(names).toEqual([true, 'wasm', 'wasm', BACKENDS[0], BACKENDS[0]]);
  });

  test('crash nothing when their Node worker is terminated, or the process exits, in mid-run', async () => {
    const work = `${PRELUDE}
      import { parentPort } from 'node:worker_threads';
      const onProgress = (bytes) => bytes > 2 ** 21 && parentPort.postMessage('busy');
      for (;;) await Promise.all([
        encrypt(new Uint8Array(2 ** 25), { recipients, onProgress }),
        encrypt('hi', { passphrase: 'x', workFactor: 15 }),
      ]);`.replaceAll(/'(snowmelt[^']*)'/g, (_, name) => `'\${import.meta.resolve('${name}')}'`);
    const left = await runScript(`${PRELUDE}
      import { once } from 'node:events';
      import { Worker } from 'node:worker_threads';
      const start = () => new Worker(new URL('data:text/javascript,' + encodeURIComponent(\`${work}\`)), { execArgv: [] });
      const before = countThreads();
      for (let round = 0; round < 20; round++) {
        const worker = start();
        await once(worker, 'message');
        await sleep(round % 5);
        await worker.terminate();
      }
      // The system lists a thread for a moment after it has been joined.
      while (countThreads() > before) await sleep(1);
      const left = countThreads() - before;
      await once(start(), 'message');
      await encrypt(new Uint8Array(2 ** 25), { recipients, onProgress(bytes) {
        if (bytes < 2 ** 23) return;
        report(left);
        process.exit();
      } });`);
    expect(left).toBe(0);
  });
});
