// The released file on Windows, under Wine.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ADDON_FILE } from '../../scripts/lib/addon.js';
import { ROOT } from '../../scripts/lib/shell.js';
import { TOOLS, zigCompiler } from '../../scripts/lib/toolchain.js';
import { BEST_BACKEND, consumerOfRelease, expectReport } from '../support/consumer.js';

const { folder, write, run } = consumerOfRelease();
const ENV = { WINEPREFIX: `${TOOLS}/wine`, WINEDEBUG: '-all' };

/** Node under Wine needs files for its standard streams. */
const wine = (command) => run(`: >in.txt; wine ${command} <in.txt >out.txt 2>&1; cat out.txt`, ENV).trim();

const compileHost = (flags) =>
  run(`${zigCompiler('x86_64-windows-gnu').join(' ')} -I. ${ROOT}test/native/windows_host.c ${flags}`);

beforeAll(() => {
  run('wine winecfg -v win10', ENV);
  cpSync(`${TOOLS}/node-windows/node.exe`, join(folder, 'renamed.exe'));
  const [list] = /#define NAPI_FUNCTIONS.*?\n\n/s.exec(readFileSync(join(ROOT, 'native/binding/napi.h'), 'utf8'));
  write({ 'functions.h': list });
  // On a new machine Zig first builds its C library for Windows, which can take longer than a test may.
  compileHost('-o host.exe');
  compileHost('-shared -DLIBRARY -o libnode.dll');
});

test('it runs in a Node under another name', () => {
  expectReport(wine('renamed.exe main.mjs'), BEST_BACKEND);
});

test("transformFile works in place, and keeps another program's data", () => {
  write({
    'in-place.mjs': `import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
      import { equalBytes, OpenStream, randomBytes, SealStream } from 'snowmelt';
      import { chacha20Poly1305 as aead } from 'snowmelt/chacha';
      import { transformFile } from 'snowmelt/node';
      const [key, path, results] = [randomBytes(32), 'files/data', []];
      mkdirSync('files');
      for (const data of [randomBytes(9), randomBytes(5e6)]) {
        writeFileSync(path, data);
        for (const Stream of [SealStream, OpenStream]) await transformFile(path, path, new Stream(aead, key));
        results.push(equalBytes(readFileSync(path), data));
      }
      const onProgress = (bytes) => bytes === 5e6 && appendFileSync(path, '!');
      results.push(await transformFile(path, path, new SealStream(aead, key, { onProgress })).catch(({ code }) => code));
      console.log(JSON.stringify([...results, readFileSync(path).length, readdirSync('files')]));`,
  });
  expect(wine('renamed.exe in-place.mjs')).toBe('[true,true,"SOURCE_FAILED",5000001,["data"]]');
});

test.each([
  ['keeps Node-API in libnode.dll', '', 'libnode.dll', 'called'],
  ['lacks one of its functions', '-DLACKING', 'libnode.dll', 'declined'],
  ['has no Node-API', '', '', 'declined'],
])('the addon does not crash a host that %s', (_, flag, library, outcome) => {
  compileHost(`-shared -DLIBRARY ${flag} -o libnode.dll`);
  expect(wine(`host.exe node_modules/snowmelt/prebuilds/win32-x64/${ADDON_FILE} ${library}`)).toBe(outcome);
});
