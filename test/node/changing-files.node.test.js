// transformFile beside other programs: inputs that change, pipes that idle, and links.

import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { OpenStream, open, SealStream, seal } from 'snowmelt';
import { chacha20Poly1305 as aead } from 'snowmelt/chacha';
import { transformFile } from 'snowmelt/node';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { concat, seeded, withBitFlipped } from '../support/bytes.js';
import { until } from '../support/events.js';
import { expectBytes, expectError, rejection } from '../support/expect.js';
import { scratchFolder } from '../support/install.js';
import { openFiles } from '../support/open-files.js';

const KEY = seeded(1).bytes(32);
const DATA = seeded(2).bytes(6_000_000);
const scratch = scratchFolder();
let [folder, input, output] = [];

beforeEach(() => {
  folder = fs.mkdtempSync(join(scratch, 'test-'));
  [input, output] = [join(folder, 'input'), join(folder, 'output')];
});

/** Someone else's pair, which is read by other code than ours are. */
const wrapped = ({ readable, writable }) => ({ readable, writable });
const ROUTES = [
  ['our stream', (stream) => stream],
  ['any pair', wrapped],
];
const onceUnderWay = (act) => ({ onProgress: vi.fn().mockImplementationOnce(act) });

/** Runs a module with `transformFile` and `sealing()` in a plain Node. */
function runNode(source, { stdio = 'pipe', flags = [] } = {}) {
  const prelude = `import * as fs from 'node:fs'; import { SealStream } from 'snowmelt'; import { transformFile } from 'snowmelt/node';
    import { chacha20Poly1305 } from 'snowmelt/chacha';
    const [input, output] = ${JSON.stringify([input, output])};
    const sealing = (options) => new SealStream(chacha20Poly1305, new Uint8Array(32), options);`;
  const args = [...flags, '--input-type=module', '--eval', prelude + source];
  return spawnSync(process.execPath, args, { stdio, encoding: 'utf8', timeout: 30_000, killSignal: 'SIGKILL' });
}

const LONG_AGO = 1e9;
const CHANGES = {
  'cut it': () => fs.truncateSync(input, 500),
  'overwrote its start': () => fs.writeFileSync(input, 'new', { flag: 'r+' }),
  'saved it with other bytes': (size) => fs.writeFileSync(input, DATA.subarray(0, size).toReversed()),
  'saved it with other bytes, and put its time back': (size) => {
    fs.writeFileSync(input, DATA.subarray(0, size).toReversed());
    fs.utimesSync(input, LONG_AGO, LONG_AGO);
  },
  'saved it with a byte put in': (size) =>
    fs.writeFileSync(input, concat(DATA.subarray(0, size - 9), KEY.subarray(0, 1), DATA.subarray(size - 9, size))),
  'saved it with one byte changed, and ten more at its end': (size) =>
    fs.writeFileSync(
      input,
      concat(withBitFlipped(DATA.subarray(0, size), 8 * Math.floor(0.7 * size)), KEY.subarray(0, 10)),
    ),
  'added to it': () => fs.appendFileSync(input, 'a line\n'),
  'renamed a new file over it': () => {
    fs.writeFileSync(output, 'theirs');
    fs.renameSync(output, input);
  },
};

describe.each(ROUTES)('through %s', (_, route) => {
  describe.each([1000, DATA.length])('a file of %i bytes', (size) => {
    beforeEach(() => {
      fs.writeFileSync(input, DATA.subarray(0, size));
      fs.utimesSync(input, LONG_AGO, LONG_AGO);
      // Until the file system's clock has ticked.
      do fs.writeFileSync(`${folder}.clock`, 'tick');
      while (fs.statSync(`${folder}.clock`).ctimeMs <= fs.statSync(input).ctimeMs);
    });
    const sealingWhile = (change) =>
      route(
        new SealStream(
          aead,
          KEY,
          onceUnderWay(() => change(size)),
        ),
      );

    test.each(Object.entries(CHANGES))('gives no output if another program %s', async (_, change) => {
      expectError(await rejection(transformFile(input, output, sealingWhile(change))), 'SOURCE_FAILED');
      expect(fs.readdirSync(folder)).toEqual(['input']);
    });

    test.each(Object.entries(CHANGES))('stays as another program left it, in place, if that %s', async (_, change) => {
      let theirs;
      const stream = sealingWhile(() => {
        change(size);
        theirs = fs.readFileSync(input);
      });
      expectError(await rejection(transformFile(input, `${folder}/./input`, stream)), 'SOURCE_FAILED');
      expect([fs.readdirSync(folder), theirs.equals(fs.readFileSync(input))]).toEqual([['input'], true]);
    });
  });

  describe.each([
    ['a long file', DATA.subarray(0, 2 ** 20), () => output],
    ['a file that is replaced in place', KEY, () => input],
  ])('%s that was just written', (_, data, to) => {
    test('gives no output if it is rewritten at once', async () => {
      for (let round = 0; round < 10; round++) {
        fs.writeFileSync(input, data);
        const stream = new SealStream(aead, KEY, onceUnderWay(CHANGES['overwrote its start']));
        expectError(await rejection(transformFile(input, to(), route(stream))), 'SOURCE_FAILED');
      }
    });

    test('is read only after the tick of the clock that its times come from, under fake timers too', async () => {
      vi.useFakeTimers({ toFake: ['setTimeout', 'setInterval', 'setImmediate'] });
      onTestFinished(() => vi.useRealTimers());
      const ages = [];
      const noteAge = () => ages.push(Date.now() - fs.statSync(input).ctimeMs);
      fs.writeFileSync(input, data);
      await transformFile(input, to(), route(new SealStream(aead, KEY, onceUnderWay(noteAge))));
      expect(ages[0]).toBeGreaterThan(9);
    });
  });

  test('a sealed file that is replaced meanwhile is SOURCE_FAILED, and no damage', async () => {
    fs.writeFileSync(input, seal(aead, KEY, DATA));
    const stream = new OpenStream(
      aead,
      KEY,
      onceUnderWay(() => fs.writeFileSync(input, seal(aead, KEY, DATA))),
    );
    expectError(await rejection(transformFile(input, output, route(stream))), 'SOURCE_FAILED', /changed/);
  });

  test.each([
    [
      'written to',
      ({ writable }) =>
        [writable.getWriter()].map((writer) => [writer.write(KEY).catch(() => {}), writer.releaseLock()]),
    ],
    ['closed', ({ writable }) => writable.close()],
    ['aborted', ({ writable }) => writable.abort()],
    ['cancelled', ({ readable }) => readable.cancel()],
  ])('a stream that was %s and released is refused', async (_, use) => {
    fs.writeFileSync(input, 'the only copy');
    const stream = new SealStream(aead, KEY);
    await use(stream);
    expectError(await rejection(transformFile(input, input, route(stream))), 'INVALID_ARGUMENT', /unused/);
    expect(fs.readFileSync(input, 'utf8')).toBe('the only copy');
  });

  describe.runIf(process.platform === 'linux')('on Linux', () => {
    test.each(['/proc/version', '/sys/devices/system/cpu/online'])(
      '%s is read whole, whatever its size says',
      async (path) => {
        await transformFile(path, output, route(new SealStream(aead, KEY)));
        expectBytes(open(aead, KEY, fs.readFileSync(output)), fs.readFileSync(path));
      },
    );

    describe('a pipe', () => {
      beforeEach(() => void execFileSync('mkfifo', [input]));

      function idleWriter() {
        const descriptor = fs.openSync(input, 'r+');
        onTestFinished(() => fs.closeSync(descriptor));
        return descriptor;
      }

      test.each([false, true])('that idles (with a writer: %s) is given up on a signal', async (hasWriter) => {
        if (hasWriter) idleWriter();
        for (const isOwn of [false, true]) {
          const options = { signal: AbortSignal.timeout(20) };
          const stream = route(new SealStream(aead, KEY, isOwn ? options : {}));
          expect(await rejection(transformFile(input, output, stream, isOwn ? {} : options))).toBe(
            options.signal.reason,
          );
        }
        expect(fs.readdirSync(folder)).toEqual(['input']);
      });

      test('that idles after a header under another key fails at once', async () => {
        fs.writeSync(idleWriter(), seal(aead, withBitFlipped(KEY, 0), KEY));
        expectError(await rejection(transformFile(input, output, route(new OpenStream(aead, KEY)))), 'WRONG_KEY');
      });

      test.each([0, DATA.length])('waits for a writer that comes late with %i bytes', async (length) => {
        const converting = transformFile(input, output, route(new SealStream(aead, KEY)));
        await until(() => openFiles().some(({ name }) => name === fs.realpathSync(input)));
        await Promise.all([converting, fs.promises.writeFile(input, DATA.subarray(0, length))]);
        expectBytes(open(aead, KEY, fs.readFileSync(output)), DATA.subarray(0, length));
      });
    });
  });
});

test("another program's stream that was read from is refused", async () => {
  fs.writeFileSync(input, 'text');
  const stream = new CompressionStream('gzip');
  await stream.writable.close();
  await stream.readable.pipeTo(new WritableStream());
  expectError(await rejection(transformFile(input, output, stream)), 'INVALID_ARGUMENT', /unused/);
});

describe('the output', () => {
  beforeEach(() => fs.writeFileSync(input, KEY));
  const sealTo = (path) => transformFile(input, path, new SealStream(aead, KEY));

  test("in a missing folder is named by the user's own path", async () => {
    const path = join(folder, 'no', 'such');
    const error = await rejection(sealTo(path));
    expect([error.code, error.path, error.message]).toEqual([
      'ENOENT',
      path,
      `ENOENT: no such file or directory, open '${path}'`,
    ]);
  });

  describe.runIf(process.platform === 'linux')('as a link', () => {
    test('to a file that does not exist yet stays, and the file is made where the system would make it', async () => {
      fs.mkdirSync(join(folder, 'a/b'), { recursive: true });
      fs.symlinkSync('a/b', join(folder, 'shortcut'));
      fs.symlinkSync('shortcut/../new', join(folder, 'second'));
      fs.symlinkSync('second', output);
      await sealTo(output);
      expect(fs.lstatSync(output).isSymbolicLink()).toBe(true);
      expectBytes(open(aead, KEY, fs.readFileSync(join(folder, 'a/new'))), KEY);
    });

    test("to such a file is refused if it is another user's, and so is a loop", async () => {
      fs.symlinkSync('new', output);
      const user = vi.spyOn(process, 'geteuid').mockReturnValue(process.geteuid() + 1);
      expectError(await rejection(sealTo(output)), 'INVALID_ARGUMENT', /another user/);
      user.mockRestore();
      fs.symlinkSync('output', join(folder, 'new'));
      expect([(await rejection(sealTo(output))).code, fs.readdirSync(folder)]).toEqual([
        'ELOOP',
        ['input', 'new', 'output'],
      ]);
    });

    test.each(['/dev/stdout', '/dev/fd/1'])('like %s, sent to a file, is refused', (path) => {
      fs.writeFileSync(output, 'a log');
      const log = fs.openSync(output, 'a');
      const source = `await transformFile(input, '${path}', sealing()).catch(({ code }) => console.error(code));`;
      expect([runNode(source, { stdio: ['ignore', log, 'pipe'] }).stderr, fs.readFileSync(output, 'utf8')]).toEqual([
        'INVALID_ARGUMENT\n',
        'a log',
      ]);
      fs.closeSync(log);
    });
  });
});

describe('a process', () => {
  test.each([
    [
      "under Node's permission model",
      [
        process.version < 'v22' ? '--experimental-permission' : '--permission',
        '--allow-fs-read=*',
        '--allow-fs-write=*',
      ],
    ],
    [
      'whose fs functions are wrapped',
      [
        '--import',
        'data:text/javascript,import fs from "fs"; import m from "module"; for (const name of ["read", "writev"]) { const real = fs[name]; fs[name] = (...args) => real(...args); } m.syncBuiltinESMExports();',
      ],
    ],
  ])('%s converts a file', (_, flags) => {
    fs.writeFileSync(input, KEY);
    expect(runNode('await transformFile(input, output, sealing());', { flags }).status).toBe(0);
    expectBytes(open(aead, new Uint8Array(32), fs.readFileSync(output)), KEY);
  });

  test.runIf(process.platform === 'linux')('keeps its descriptors when a worker that has read a pipe exits', () => {
    execFileSync('mkfifo', [input]);
    const { stderr, status } =
      runNode(`const { Worker } = await import('node:worker_threads'), { once } = await import('node:events');
      const worker = new Worker(\`const { parentPort, workerData } = require('node:worker_threads');
        require('snowmelt/node').transformFile(...workerData, new TransformStream()).then(() => parentPort.postMessage(0));
        parentPort.once('message', () => {});\`, { eval: true, execArgv: [], workerData: [input, output] });
      await Promise.all([once(worker, 'message'), fs.promises.writeFile(input, 'text')]);
      const descriptors = Array.from({ length: 20 }, () => fs.openSync(output, 'r'));
      worker.postMessage(0);
      await once(worker, 'exit');
      for (const descriptor of descriptors) fs.fstatSync(descriptor);`);
    expect([stderr, status]).toEqual(['', 0]);
  });

  test.runIf(process.platform === 'linux')('can end once it has given up a pipe, and keeps no exit listener', () => {
    execFileSync('mkfifo', [input]);
    const { status, stdout } = runNode(`const before = process.listenerCount('exit');
      await transformFile(input, output, sealing(), { signal: AbortSignal.timeout(20) }).catch(() => {});
      console.log(process.listenerCount('exit') === before);`);
    expect([status, stdout]).toEqual([0, 'true\n']);
  });
});
