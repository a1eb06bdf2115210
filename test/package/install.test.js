import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { backendsByCpuInfo } from '../../scripts/lib/cpu.js';
import { makeCheckout, makeConsumer, scratchFolder, shell } from '../support/install.js';

const scratch = scratchFolder();
const checkout = join(scratch, 'checkout');
const NO_COMPILER = { CC: 'no-such-compiler' };
const [best] = backendsByCpuInfo();

beforeAll(() => void makeCheckout(checkout));

describe('a fresh clone', () => {
  test('without a C compiler starts on wasm, and says so', () => {
    const output = shell(checkout, 'npm ci && npm start', NO_COMPILER);
    for (const line of [/no C compiler/, /Backend: +wasm \(no addon/, /Encrypted: .* MB\/s/, /Checked: /])
      expect(output).toMatch(line);
  });

  test('whose addon fails to build still installs', () => {
    expect(shell(checkout, 'npm run build', { CC: 'cc -include no-such-header.h' })).toMatch(
      /did not build; wasm will serve/,
    );
  });

  test('whose compiler has warnings that ours lacks still gets the addon, though CI would not', () => {
    writeFileSync(join(scratch, 'warns.h'), '#warning "a newer compiler"\n');
    const env = { CC: `cc -include ${join(scratch, 'warns.h')}` };
    expect(() => shell(checkout, 'npm run build', { ...env, SNOWMELT_STRICT: '1' })).toThrow(/a newer compiler/);
    expect(shell(checkout, 'npm run build', env)).toMatch(/built the addon/);
  });

  test('gets a new import path from one line, and CI refuses a package.json that lacks it', () => {
    onTestFinished(() => shell(checkout, 'git checkout -q .'));
    shell(checkout, `sed -i "s|^  sha3: .*|&\\n  equal: 'src/equal.ts',|" scripts/lib/entries.ts`);
    expect(() => shell(checkout, 'npm run build', { SNOWMELT_STRICT: '1' })).toThrow(/package.json does not match/);
    const output = shell(
      checkout,
      `npm run -s build; node -p "typeof require('snowmelt/equal').equalBytes"`,
      NO_COMPILER,
    );
    expect(output).toMatch(/^function$/m);
  });

  test('without the vector sets says what .ci/run leaves out, except in CI', () => {
    const find = 'scripts/find-vectors.sh';
    expect(shell(checkout, find, { CI: '' })).toMatch(/^Leaving out .*\nnone\n$/);
    for (const env of [
      { CI: 'true' },
      { CI: 'true', SNOWMELT_VECTORS: 'none' },
      { CI: '', SNOWMELT_VECTORS: 'mistyped' },
    ])
      expect(() => shell(checkout, find, env)).toThrow(/vector sets are missing/);
  });

  test("with a C compiler uses the addon, on the user's file, and touches nothing", () => {
    const folder = makeCheckout(join(scratch, 'elsewhere'));
    const before = readdirSync(folder);
    const output = shell(folder, `npm --prefix ${checkout} run build && npm --prefix ${checkout} start -- README.md`);
    expect(output).toMatch(
      new RegExp(
        `elsewhere/README.md[^]*Backend: +${best} \\(the native addon\\)\nThreads: +up to \\d[^]*MB/s[^]*Checked: `,
      ),
    );
    expect([readdirSync(folder), shell(folder, 'git status --porcelain')]).toEqual([before, '']);
  });
});

describe.each([
  ['a packed file', () => join(checkout, shell(checkout, 'npm pack --silent 2>/dev/null').trim())],
  ['a git URL', () => `git+file://${checkout}`],
])('installed from %s', (name, specifier) => {
  const consumer = join(scratch, name.replaceAll(' ', '-'));
  const node = (file, source, env) => {
    writeFileSync(join(consumer, file), source);
    return shell(consumer, `node ${file}`, env).trim();
  };
  // That flag refuses a package with an install script.
  beforeAll(() => void makeConsumer(consumer, `--strict-allow-scripts ${specifier()}`));

  test("runs the README's example", () => {
    const [, example, printed] = /```js\n(.*?\/\/ ([^\n]*)\n)```/s.exec(readFileSync('README.md', 'utf8'));
    expect(node('example.js', example)).toBe(printed);
  });

  test('has the command, which cannot be imported and ships no types', () => {
    const command = 'node_modules/.bin/snowmelt';
    const trip = `${command} keygen -o key 2>/dev/null && echo hello | ${command} -e -i key | ${command} -d -i key`;
    const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
    expect(shell(consumer, `${trip} && ${command} --version`)).toBe(`hello\nv${version}\n`);
    const source = "import('snowmelt/dist/command/snowmelt.cjs').catch(({ code }) => console.log(code));";
    expect(node('command.js', source)).toBe('ERR_PACKAGE_PATH_NOT_EXPORTED');
    expect(shell(consumer, "find node_modules/snowmelt -path '*command*.d.ts'")).toBe('');
  });

  test('brings no other package', () => {
    expect(readdirSync(join(consumer, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['snowmelt']);
  });

  test('gives import and require one copy, on the addon', () => {
    const source =
      "const a = require('snowmelt'); import('snowmelt').then((b) => console.log(a.seal === b.seal, a.backend()));";
    expect(node('both.cjs', source)).toBe(`true ${best}`);
  });

  test('has a CommonJS build for tools that cannot require ES modules', () => {
    const source = `const { seal, open, backend } = require('snowmelt'), { chacha20Poly1305: aead } = require('snowmelt/chacha');
      const key = new Uint8Array(32); console.log(require.resolve('snowmelt').split('.').pop(), backend(), open(aead, key, seal(aead, key, key)).length);`;
    expect(node('old.cjs', source, { NODE_OPTIONS: '--no-experimental-require-module' })).toBe(`cjs ${best} 32`);
  });

  test('runs the addon in several worker threads at once', () => {
    const source = `import { isMainThread, Worker } from 'node:worker_threads';
      import { backend, equalBytes, open, randomBytes, seal } from 'snowmelt';
      import { chacha20Poly1305 as aead } from 'snowmelt/chacha';
      if (isMainThread) for (let i = 0; i < 3; i++) new Worker(new URL(import.meta.url));
      const [key, data] = [randomBytes(32), randomBytes(300)];
      let good = 0;
      for (let i = 0; i < 3000; i++) good += equalBytes(open(aead, key, seal(aead, key, data)), data);
      console.log(backend(), good + '');`;
    expect(node('workers.js', source).split('\n')).toEqual(Array(4).fill(`${best} 3000`));
  });

  test('obeys SNOWMELT_BACKEND, and refuses a bad one at first use, not at import', () => {
    const source =
      "import { backend } from 'snowmelt'; try { console.log(backend()); } catch (error) { console.log(error.code, error.message); }";
    expect(node('chosen.js', source, { SNOWMELT_BACKEND: 'wasm' })).toBe('wasm');
    expect(node('chosen.js', source, { SNOWMELT_BACKEND: 'fast' })).toMatch(
      /^INVALID_ARGUMENT SNOWMELT_BACKEND must be one of/,
    );
  });

  test("works without the web globals that Jest's jsdom lacks", () => {
    const source = `const { Readable, Duplex } = await import('node:stream');
      for (const name of ['ReadableStream', 'WritableStream', 'TransformStream', 'TextEncoder', 'crypto', 'setImmediate']) delete globalThis[name];
      const { SealStream, OpenStream, randomBytes } = await import('snowmelt');
      const { chacha20Poly1305: aead } = await import('snowmelt/chacha');
      const key = randomBytes(32), context = 'text';
      const [sealing, opening] = [SealStream, OpenStream].map((Stream) => Duplex.fromWeb(new Stream(aead, key, { context })));
      Readable.from([Buffer.from('through Node streams')]).pipe(sealing).pipe(opening).pipe(process.stdout);`;
    expect(node('bare.js', source)).toBe('through Node streams');
  });
});
