// The released file in other runtimes, bundlers and systems. test/package/platforms.test.js has the commonest.
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { launchFirefox } from '../../scripts/lib/browsers.js';
import { ROOT } from '../../scripts/lib/shell.js';
import { TOOLS } from '../../scripts/lib/toolchain.js';
import { BEST_BACKEND, consumerOfRelease, expectReport } from '../support/consumer.js';
import { scratchFolder } from '../support/install.js';
import { openInChromium, reportOfPage } from '../support/pages.js';

const { folder, write, run } = consumerOfRelease();
const elsewhere = scratchFolder();
const MODULES = join(ROOT, 'test/consumers/runtimes/node_modules');
const esbuild = (args) => run(`${MODULES}/@esbuild/linux-x64/bin/esbuild --bundle --minify --log-level=error ${args}`);

function webpack(options) {
  write({
    'pack.cjs': `require('${MODULES}/webpack')(${JSON.stringify({ mode: 'production', performance: false, ...options })}, (error, stats) => console.log(error ?? stats.toString('errors-warnings')));`,
  });
  expect(run('node pack.cjs').trim()).toBe('webpack compiled successfully');
}

test('it holds an addon of the right kind for every target', () => {
  const prebuilds = join(folder, 'node_modules/snowmelt/prebuilds');
  function kindOf(target) {
    const bytes = readFileSync(join(prebuilds, target, readdirSync(join(prebuilds, target))[0]));
    expect(bytes.includes('napi_register_module_v1'), target).toBe(true);
    if (bytes[0] === 0x7f) return `ELF ${bytes[18]} ${bytes.includes('GLIBC') ? 'glibc' : 'musl'}`;
    return bytes[0] === 0xcf ? `Mach-O ${bytes[4]}` : bytes.toString('latin1', 0, 2);
  }
  expect(Object.fromEntries(readdirSync(prebuilds).map((target) => [target, kindOf(target)]))).toEqual({
    'darwin-arm64': 'Mach-O 12',
    'darwin-x64': 'Mach-O 7',
    'linux-arm': 'ELF 40 glibc',
    'linux-arm64': 'ELF 183 glibc',
    'linux-arm64-musl': 'ELF 183 musl',
    'linux-x64': 'ELF 62 glibc',
    'linux-x64-musl': 'ELF 62 musl',
    'win32-x64': 'MZ',
  });
});

describe('it runs in', () => {
  const [node, bun, deno] = [
    `${TOOLS}/node-newest/bin/node`,
    `${MODULES}/@oven/bun-linux-x64/bin/bun`,
    `${MODULES}/@deno/linux-x64-glibc/deno run`,
  ];
  test.each([
    ['the newest Node, by import', `${node} main.mjs`, BEST_BACKEND],
    ['the newest Node, by require', `${node} main.cjs`, BEST_BACKEND],
    ['a worker thread of the newest Node', `${node} -e "new worker_threads.Worker('./main.mjs')"`, BEST_BACKEND],
    ['Node 20.19, the oldest line that `engines` admits', `${TOOLS}/node-20.19.3/bin/node main.cjs`, BEST_BACKEND],
    ['Node 22.3.0, the oldest after that, by import', `${TOOLS}/node-22.3.0/bin/node main.mjs`, BEST_BACKEND],
    ['Node 22.3.0, by require', `${TOOLS}/node-22.3.0/bin/node main.cjs`, BEST_BACKEND],
    ['Bun', `${bun} main.mjs`, BEST_BACKEND],
    ['Bun, on wasm', `SNOWMELT_BACKEND=wasm ${bun} main.mjs`, 'wasm'],
    ['Deno, with no permission', `${deno} main.mjs`, 'wasm'],
    ['Deno, with permission for the addon', `${deno} --allow-ffi main.mjs`, BEST_BACKEND],
  ])('%s', (_, command, backend) =>
    expectReport(run(command, { DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' }), backend),
  );

  test('workerd', () => {
    write({
      'worker.mjs':
        "import { report } from './program.mjs'; export default { test: async () => console.log(await report()) };",
    });
    esbuild(
      'worker.mjs --format=esm --conditions=workerd,worker,browser --loader:.wasm=copy --asset-names=[name] --outfile=edge/main.js',
    );
    const modules = readdirSync(join(folder, 'edge'))
      .sort((a, b) => Number(b === 'main.js') - Number(a === 'main.js'))
      .map((name) => `(name = "${name}", ${name === 'main.js' ? 'esModule' : 'wasm'} = embed "edge/${name}")`);
    write({
      'edge.capnp': `using Workerd = import "/workerd/workerd.capnp";
        const config :Workerd.Config = (services = [(name = "main", worker = (modules = [${modules}], compatibilityDate = "2025-01-01"))]);`,
    });
    expectReport(run(`${MODULES}/@cloudflare/workerd-linux-64/bin/workerd test edge.capnp`), 'wasm');
  });

  test('JavaScriptCore, with wasm and without', () => {
    write({
      'bare.mjs':
        "import 'snowmelt/fallback'; import { primitives, report } from './program.mjs'; report(primitives).then(print);",
    });
    esbuild('bare.mjs --outfile=bare.js');
    expectReport(run('jsc bare.js'), 'wasm');
    expectReport(run('jsc -e "delete globalThis.WebAssembly" bare.js'), 'js');
  });

  test('an arm64 Node, under qemu', () => {
    // Debian's is Node 18, which lacks this one function and finds its own modules by absolute paths.
    write({ 'older.cjs': 'process.getBuiltinModule = require;' });
    const root = `${TOOLS}/node-arm64`;
    expectReport(run(`qemu-aarch64 -cpu cortex-a53 -L ${root} ${root}/usr/bin/node -r ./older.cjs main.mjs`), 'neon');
  });
});

describe('built for production', () => {
  async function openInFirefox(url) {
    onTestFinished(launchFirefox(url).stop);
  }
  function site(name) {
    mkdirSync(join(folder, name), { recursive: true });
    write({ [`${name}/index.html`]: '<!doctype html><meta charset="utf-8"><script src="main.js"></script>' });
    return join(folder, name);
  }

  test.each([
    ['webpack', (path) => webpack({ entry: './page-with-fallback.mjs', output: { path } })],
    ['esbuild', (path) => esbuild(`page-with-fallback.mjs --outfile=${path}/main.js`)],
  ])("by %s, it runs in Chromium and Firefox, also under script-src 'self'", async (name, bundle) => {
    bundle(site(name));
    for (const open of [openInChromium, openInFirefox]) {
      expectReport(await reportOfPage(open, site(name)), 'wasm');
      expectReport(await reportOfPage(open, site(name), { 'Content-Security-Policy': "script-src 'self'" }), 'js');
    }
  });

  test.each(['esm', 'cjs'])('as a Node server in one %s file, it runs on wasm with no node_modules', (format) => {
    write({
      'server.mjs': `import { createServer } from 'node:http'; import { report } from './program.mjs';
        const server = createServer(async (_, response) => response.setHeader('Connection', 'close').end(await report()));
        server.listen(0, '127.0.0.1', async () => { console.log(await (await fetch('http://127.0.0.1:' + server.address().port)).text()); server.close(); });`,
    });
    const file = relative(folder, join(elsewhere, format === 'esm' ? 'server.mjs' : 'server.cjs'));
    esbuild(`server.mjs --platform=node --format=${format} --outfile=${file}`);
    expectReport(run(`node ${file}`), 'wasm');
  });
});
