// The released file in Next.js and Metro.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ROOT } from '../../scripts/lib/shell.js';
import { BEST_BACKEND, consumerOfRelease, expectReport } from '../support/consumer.js';
import { openInChromium } from '../support/pages.js';

const { folder, write, run } = consumerOfRelease();

// Neither follows a link out of its project, so the packages are copied in.
beforeAll(() => void run(`cp -a ${ROOT}test/consumers/runtimes/node_modules/. node_modules`));

describe('Next.js, built by Turbopack', () => {
  const env = { NEXT_TELEMETRY_DISABLED: '1' };
  const route = (up) => `import { report } from '${up}program.mjs';`;
  let [server, origin] = [];

  beforeAll(async () => {
    for (const name of ['server', 'edge']) mkdirSync(join(folder, 'app', name), { recursive: true });
    const get = `${route('../../')} export const GET = async () => new Response(await report());`;
    write({
      'app/layout.js': 'export default ({ children }) => <html><body>{children}</body></html>;',
      'app/page.js': `'use client'; import { useEffect, useState } from 'react'; ${route('../')}
        export default function Page() {
          const [text, setText] = useState();
          useEffect(() => void report().then(setText), []);
          return text ? <pre>{text}</pre> : null;
        }`,
      'app/server/route.js': get,
      'app/edge/route.js': `${get} export const runtime = 'edge';`,
      'middleware.js': `${route('./')} export const middleware = async () => new Response(await report());
        export const config = { matcher: '/middleware' };`,
    });
    const next = 'node_modules/next/dist/bin/next';
    const log = run(`node ${next} build`, env);
    expect(log).toMatch(/Turbopack/);
    expect(log).not.toMatch(/snowmelt\/dist/);
    const args = [next, 'start', '--hostname', '127.0.0.1', '--port', '0'];
    server = spawn(process.execPath, args, { cwd: folder, env: { PATH: process.env.PATH, ...env } });
    origin = await new Promise((resolve) =>
      server.stdout.on('data', (text) => /http:\S+/.test(text) && resolve(/http:[/\d.:]+/.exec(text)[0])),
    );
  });
  afterAll(() => server && Promise.all([once(server, 'exit'), server.kill()]));

  test.each([
    ['server', BEST_BACKEND],
    ['edge', 'wasm'],
    ['middleware', 'wasm'],
  ])('runs it at /%s, on %s', async (path, backend) => {
    expectReport(await (await fetch(`${origin}/${path}`)).text(), backend);
  });

  test('runs it in the client', async () => {
    expectReport(await (await openInChromium(origin)).textContent('pre'), 'wasm');
  });
});

test("Metro takes the web build for require and import alike, under React Native's conditions", () => {
  write({
    'native.js': `import 'snowmelt/fallback'; import { seal } from 'snowmelt';
      if (seal !== require('snowmelt').seal) throw new Error('two copies');
      require('./program.cjs').report().then(console.log);`,
    'babel.config.cjs': "module.exports = { presets: ['module:@react-native/babel-preset'] };",
    '.babelrc': '{ "extends": "./babel.config.cjs" }',
    'metro.config.cjs':
      "module.exports = { resolver: { unstable_conditionNames: ['react-native'], useWatchman: false }, cacheStores: [] };",
  });
  run(
    'node node_modules/metro/src/cli.js build native.js --config metro.config.cjs --platform android --out native.bundle.js && mv native.bundle.js native.cjs',
  );
  expect(readFileSync(join(folder, 'native.cjs'), 'utf8')).not.toMatch('getBuiltinModule');
  expectReport(run('node native.cjs'), 'wasm');
  // As in Hermes. Node's own Response needs wasm.
  write({ 'no-wasm.cjs': 'delete globalThis.WebAssembly; delete globalThis.Response;' });
  expectReport(run('node -r ./no-wasm.cjs native.cjs'), 'js');
});
