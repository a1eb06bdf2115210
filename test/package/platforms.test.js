// The released file in the commonest places. test/release/platforms.test.js has the rest.
import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ADDON_FILE } from '../../scripts/lib/addon.js';
import { ENTRIES } from '../../scripts/lib/entries.js';
import { ROOT } from '../../scripts/lib/shell.js';
import { BEST_BACKEND, consumerOfRelease, expectReport } from '../support/consumer.js';
import { openInChromium, reportOfPage } from '../support/pages.js';

const consumer = consumerOfRelease();
const { folder, write, run } = consumer;
const installed = join(folder, 'node_modules/snowmelt');
const tool = (name, from = 'test/consumers') => join(ROOT, from, 'node_modules/.bin', name);
const PATHS = Object.keys(ENTRIES).map((name) => (name === 'index' ? 'snowmelt' : `snowmelt/${name}`));

test('it has no install script, no dependency, and no path of the machine that built it', () => {
  const { scripts, dependencies, devDependencies } = JSON.parse(readFileSync(join(installed, 'package.json')));
  expect([scripts, dependencies, devDependencies]).toEqual([undefined, undefined, undefined]);
  expect(readdirSync(installed).sort()).toEqual([
    'CHANGELOG.md',
    'LICENSE',
    'README.md',
    'dist',
    'docs',
    'package.json',
    'prebuilds',
  ]);
  expect(run(`grep -rlF -e ${ROOT} -e .cache/ ${installed}/dist ${installed}/prebuilds; echo $?`)).toBe('1\n');
});

test('publint and arethetypeswrong find nothing', () => {
  expect(run(`${tool('publint')} --strict --level warning ${consumer.packed}`)).toMatch('All good');
  expect(run(`${tool('attw')} ${consumer.packed}`)).toMatch('No problems found');
});

test.each([
  ['with the DOM library', '--lib es2022,dom', PATHS],
  ["with Node's types instead", `--lib es2022 --types node --typeRoots ${ROOT}node_modules/@types`, PATHS],
  ['with both', `--types node --typeRoots ${ROOT}node_modules/@types`, PATHS],
  [
    'with neither, for the primitives',
    '--lib es2022',
    PATHS.filter((path) => !/(snowmelt|age|plugins|secretstream|kdf|node)$/.test(path)),
  ],
])('its types compile %s', (_, libraries, paths) => {
  const source = `${paths.map((path, i) => `export * as module${i} from '${path}';`).join('\n')}
    import { chacha20 } from 'snowmelt/chacha';
    // @ts-expect-error a string is no key
    chacha20.create('key', new Uint8Array(12));`;
  write({ 'types.mts': source, 'types.cts': source });
  expect(
    run(`${tool('tsc', '.')} --noEmit --strict --module node16 --target es2022 ${libraries} types.mts types.cts`),
  ).toBe('');
});

test.each([
  ['react-native', 'require', /dist\/web\/index.cjs$/],
  ['react-native', 'import', /dist\/web\/index.cjs$/],
  ['edge-light', 'import', /dist\/edge-light\/index.js$/],
])('under the condition %s, %s resolves to the right build', (condition, kind, path) => {
  const script = kind === 'import' ? "import.meta.resolve('snowmelt')" : "require.resolve('snowmelt')";
  const type = kind === 'import' ? 'module' : 'commonjs';
  expect(run(`node -C ${condition} --input-type=${type} -e "console.log(${script})"`).trim()).toMatch(path);
});

test('the web build has none of the syntax that came after Safari 15.4', () => {
  expect(run(`grep -lE 'static \\{|\\(\\?<[=!]' ${installed}/dist/web/*; echo $?`)).toBe('1\n');
});

describe('in Node', () => {
  test('one that `engines` leaves out is told so', () => {
    expect(JSON.parse(readFileSync(join(installed, 'package.json'))).engines.node).toBe('^20.19 || >=22.3');
    write({ 'older.cjs': 'delete process.getBuiltinModule;' });
    expect(run('node -r ./older.cjs main.mjs')).toMatch(/UNSUPPORTED.*22\.3 or later/);
  });

  test('a host that lacks a function of Node-API gets wasm', () => {
    write({ 'declining.cjs': 'process.dlopen = () => {};' });
    expectReport(run('node -r ./declining.cjs main.mjs'), 'wasm');
  });

  test("jsdom's File is a source, and data for age", () => {
    write({
      'file.test.cjs': `const age = require('snowmelt/age');
        test('reads', async () => {
          const { identity: identities, recipient: recipients } = age.generateIdentity();
          const file = new File([await age.encrypt(new File(['abc'], 'a'), { recipients })], 'b');
          const results = [await age.decrypt(file, { identities }), await (await age.openSeekable(file, { identities })).read(1, 1)];
          process.stdout.write(results.join(' and '));
        });`,
    });
    expect(run(`${tool('jest')} --env=jsdom file.test.cjs`)).toMatch('97,98,99 and 98');
  });

  test("so is happy-dom's", () => {
    const happyDom = join(ROOT, 'test/consumers/node_modules/happy-dom/lib/index.js');
    write({
      'happy.mjs': `import * as age from 'snowmelt/age';
        import { File } from ${JSON.stringify(happyDom)};
        const { identity: identities, recipient: recipients } = age.generateIdentity();
        const file = new File([await age.encrypt(new File(['abc'], 'a'), { recipients })], 'b');
        console.log(await age.decrypt(file, { identities }) + ' and ' + await (await age.openSeekable(file, { identities })).read(1, 1));`,
    });
    expect(run('node happy.mjs')).toBe('97,98,99 and 98\n');
  });

  test.each([
    'main.mjs',
    'main.cjs',
    '--no-experimental-require-module main.cjs',
    `-e "new worker_threads.Worker('./main.mjs')"`,
  ])('node %s uses the addon', (args) => {
    expectReport(run(`node ${args}`), BEST_BACKEND);
  });

  test.each([
    ['is missing', () => {}, /did not load.*No such file/],
    ['cannot load', (path) => writeFileSync(path, 'not a library'), /did not load.*too short/],
  ])('an addon that %s gives way to wasm, and useBackend says why', (_, spoil, cause) => {
    const addon = join(installed, 'prebuilds/linux-x64', ADDON_FILE);
    renameSync(addon, `${addon}.kept`);
    onTestFinished(() => renameSync(`${addon}.kept`, addon));
    spoil(addon);
    expectReport(run('node main.mjs'), 'wasm');
    expect(
      run(`node -e "try { require('snowmelt').useBackend('portable') } catch (error) { console.log(error.message) }"`),
    ).toMatch(cause);
  });

  test('with neither addons nor wasm, it imports, says what to do, and then does it', () => {
    const node = 'node --no-addons --no-expose-wasm';
    expect(run(`${node} main.mjs`)).toMatch(/UNSUPPORTED.*import 'snowmelt\/fallback'/);
    expectReport(run(`${node} --import snowmelt/fallback main.mjs`), 'js');
    expectReport(run(`${node} --no-experimental-require-module -r snowmelt/fallback main.cjs`), 'js');
  });

  test('the fallback changes nothing where something better runs', () => {
    expectReport(run('node --import snowmelt/fallback main.mjs'), BEST_BACKEND);
  });

  test.each(['jsdom', 'node'])('Jest runs it in its %s environment, with no configuration', (environment) => {
    write({
      'jest.test.cjs':
        "test('reports', async () => void process.stdout.write(await require('./program.cjs').report()), 60000);",
    });
    expectReport(run(`${tool('jest')} --env=${environment} jest.test.cjs`), BEST_BACKEND);
  });
});

describe('built for production by Vite', () => {
  function pageFor(script, headers) {
    write({ 'index.html': `<!doctype html><script type="module" src="./${script}"></script>` });
    expect(run(`${tool('vite', '.')} build`)).not.toMatch(/externalized|eval/i);
    return reportOfPage(openInChromium, join(folder, 'dist'), headers);
  }
  const POLICY = { 'Content-Security-Policy': "script-src 'self'" };

  test('it runs in Chromium', async () => {
    expectReport(await pageFor('page-with-fallback.mjs'), 'wasm');
  });

  describe('its Web Workers', () => {
    /** The report, and how many answers came from workers. */
    async function underPolicy(policy) {
      write({
        'counting.mjs': `import { report } from './program.mjs';
          let answers = 0;
          globalThis.Worker = class extends Worker {
            constructor(...args) {
              super(...args);
              this.addEventListener('message', () => answers++);
            }
          };
          report().then((text) => fetch('/report', { method: 'POST', body: \`\${text} \${answers}\` }));`,
      });
      const output = await pageFor('counting.mjs', { 'Content-Security-Policy': policy });
      expectReport(output, 'wasm');
      return Number(output.split(' ').at(-1));
    }

    test('work where a policy allows blob: for them', async () => {
      expect(await underPolicy("script-src 'self' 'wasm-unsafe-eval'; worker-src blob:")).toBeGreaterThan(5);
    });

    test.each(["worker-src 'none'", "require-trusted-types-for 'script'"])(
      'change no byte when %s stops them',
      async (policy) => {
        expect(await underPolicy(policy)).toBe(0);
      },
    );
  });

  test("under script-src 'self' it says what to do, and runs with the fallback", async () => {
    expect(await pageFor('page.mjs', POLICY)).toMatch(/UNSUPPORTED.*'wasm-unsafe-eval'.*import 'snowmelt\/fallback'/);
    expectReport(await pageFor('page-with-fallback.mjs', POLICY), 'js');
  });
});
