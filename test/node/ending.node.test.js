// A process that ends while it writes a file: with the addon's unnamed files, and with named ones.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { BACKENDS } from '../support/backends.js';
import { scratchFolder } from '../support/install.js';

const scratch = scratchFolder();
let folder;

beforeEach(() => {
  folder = mkdtempSync(join(scratch, 'test-'));
  for (const name of ['input', 'output']) writeFileSync(join(folder, name), `the old ${name}`);
});

/** `writers` each write some plaintext, and then call `act` and wait for what it gives. */
const prelude = () => `
  const [input, output] = ${JSON.stringify(['input', 'output'].map((name) => join(folder, name)))};
  const { saveFile, transformFile } = await import('snowmelt/node');
  const text = new TextEncoder().encode('plaintext');
  const forever = () => new Promise(() => setInterval(() => {}, 1000));
  const writers = {
    transformFile: (act, to = output) =>
      transformFile(input, to, new TransformStream({ transform: (_, out) => out.enqueue(text), flush: act })),
    saveFile: (act, to = output) => saveFile((async function* () { yield text; await act(); })(), to),
  };`;

/** Gives how the process ended, what it printed, and what it left. */
function outcomeOf(source, flags) {
  // Some signals would leave a core dump.
  const args = ['-c', 'ulimit -c 0; exec "$@"', 'sh', process.execPath, ...flags, '--input-type=module', '--eval'];
  const options = { encoding: 'utf8', timeout: 50_000, killSignal: 'SIGABRT' };
  const { status, signal, stdout } = spawnSync('sh', [...args, prelude() + source], options);
  return {
    ending: signal ?? status,
    stdout,
    files: readdirSync(folder),
    output: readFileSync(join(folder, 'output'), 'utf8'),
  };
}

const untouched = (ending, stdout = '') => ({ ending, stdout, files: ['input', 'output'], output: 'the old output' });

describe.runIf(process.platform !== 'win32').each([
  ['with the addon, if there is one', []],
  ['without the addon', ['--no-addons']],
])('%s, a process', (_, flags) => {
  test.each([
    ['calls exit()', 'process.exit(7)', 7],
    [
      'sends itself a signal as it exits',
      "process.once('exit', () => process.kill(process.pid, 'SIGINT')).exit(7)",
      'SIGINT',
    ],
    ['has an uncaught exception', 'setImmediate(() => { throw new Error(); })', 1],
  ])('that %s in mid-work leaves no file, even of those that it is still creating', (_, act, status) => {
    const source = `for (let i = 0; i < 50; i++) writers.transformFile(() => (${act}, forever()), output + i);`;
    expect(outcomeOf(source, flags)).toEqual(untouched(status));
  });

  test.each([
    ...['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'].map((signal) => [signal, 'transformFile']),
    ['SIGINT', 'saveFile'],
  ])('that gets %s in %s leaves no file, and dies of it', (signal, writer) => {
    const source = `await writers.${writer}(() => (process.kill(process.pid, '${signal}'), forever()));`;
    expect(outcomeOf(source, flags)).toEqual(untouched(signal));
  });

  test.each(['on', 'once', 'prependOnceListener'])(
    'whose own listener, added by %s, lets it live finishes the file',
    (add) => {
      const source = `await writers.saveFile(() => new Promise((resolve) => {
      process.${add}('SIGTERM', resolve).kill(process.pid, 'SIGTERM');
      setInterval(() => {}, 1000);
    }));
    process.exit();`;
      expect(outcomeOf(source, flags)).toEqual({ ...untouched(0), output: 'plaintext' });
    },
  );

  test('whose own listener sends the signal again if it is the only one leaves no file, and dies of it', () => {
    const source = `process.on('SIGINT', function last() {
      if (process.listenerCount('SIGINT') === 1) process.off('SIGINT', last).kill(process.pid, 'SIGINT');
    });
    await writers.saveFile(() => (process.kill(process.pid, 'SIGINT'), forever()));`;
    expect(outcomeOf(source, flags)).toEqual(untouched('SIGINT'));
  });

  test('keeps no listener after a failure or a success', () => {
    const source = `const count = () => process.eventNames().reduce((sum, name) => sum + process.listenerCount(name), 0);
      const before = count();
      await writers.saveFile(() => Promise.reject(new Error())).catch(() => {});
      await writers.transformFile(() => {});
      console.log(count() === before);`;
    expect(outcomeOf(source, flags)).toEqual({ ...untouched(0, 'true\n'), output: 'plaintext' });
  });
});

test.runIf(process.platform !== 'win32')('a temporary file that cannot be removed is named by the error', () => {
  const source = `const { default: fs } = await import('node:fs');
    // No user can unlink a folder.
    function swapForFolder() {
      const path = output.replace(/output$/, fs.readdirSync(output.replace(/output$/, '')).find((name) => name.endsWith('.tmp')));
      fs.rmSync(path);
      fs.mkdirSync(path);
      throw 'the first fault';
    }
    await writers.saveFile(swapForFolder).catch(({ syscall, path, cause }) => console.log(syscall, path, cause));`;
  const { stdout, files, output } = outcomeOf(source, ['--no-addons']);
  expect([stdout, output]).toEqual([`unlink ${join(folder, files[0])} the first fault\n`, 'the old output']);
});

const hasUnnamedFiles = process.platform === 'linux' && (BACKENDS[0] !== 'wasm' || process.env.SNOWMELT_STRICT);

describe.runIf(hasUnnamedFiles).each(['transformFile', 'saveFile'])(
  'on Linux with the addon, %s leaves no file',
  (writer) => {
    test('after SIGKILL', () => {
      const source = `await writers.${writer}(() => process.kill(process.pid, 'SIGKILL'));`;
      expect(outcomeOf(source, [])).toEqual(untouched('SIGKILL'));
    });

    test('after its worker thread is terminated', () => {
      const work = `(async () => { ${prelude()}
      await writers.${writer}(() => (require('node:worker_threads').parentPort.postMessage(0), forever()));
    })()`;
      const source = `const { Worker } = await import('node:worker_threads');
      const worker = new Worker(${JSON.stringify(work)}, { eval: true, execArgv: [] });
      worker.on('message', () => worker.terminate());`;
      expect(outcomeOf(source, [])).toEqual(untouched(0));
    });
  },
);
