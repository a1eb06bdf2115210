import { join } from 'node:path';
import { playwright } from '@vitest/browser-playwright';
import { tsImport } from 'tsx/esm/api';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { chromiumOptions } from './scripts/lib/browsers.js';
import { ENTRIES, importPathOf } from './scripts/lib/entries.js';
import { ROOT } from './scripts/lib/shell.js';
import { withoutWipe } from './scripts/lib/wipes.js';

type Suite = NonNullable<ViteUserConfig['test']>;

const RUN_APART = ['test/{checks,wiping,slow,heavy,package,release,rtl,consumers,demo/browser}/**'];

async function inChromium(): Promise<Suite> {
  const host: Record<string, (...args: unknown[]) => unknown> = await tsImport(
    './test/support/host.js',
    import.meta.url,
  );
  const commands = Object.fromEntries(
    Object.entries(host).map(([name, call]) => [name, (_: unknown, ...args: unknown[]) => call(...args)]),
  );
  return {
    exclude: [...RUN_APART, '**/*.node.test.js'],
    browser: {
      enabled: true,
      headless: true,
      screenshotFailures: false,
      provider: playwright({ launchOptions: chromiumOptions() }),
      instances: [{ browser: 'chromium' }],
      api: { host: '127.0.0.1' },
      commands,
    },
  };
}

/** For tests that watch time or memory. */
const oneAtATime = (folder: string): Suite => ({
  include: [`test/${folder}/*.test.js`],
  execArgv: ['--expose-gc'],
  fileParallelism: false,
  testTimeout: 300_000,
});

/** `vitest --mode NAME` picks one; `test` is the default. */
const SUITES: Record<string, () => Suite | Promise<Suite>> = {
  test: () => ({ exclude: [...RUN_APART, '**/*.browser.test.js'] }),
  library: () => ({ exclude: [...RUN_APART, '**/*.browser.test.js', 'test/{command,demo}/**'] }),
  chromium: inChromium,
  // The primitives again, as scripts/check-native.ts asks.
  primitives: () => ({
    execArgv: process.env.SNOWMELT_V8_FLAGS?.split(' ') ?? [],
    include: ['test/{ciphers,hashes,keys}/*.test.js', 'test/secretstream/messages.test.js', 'test/equal.test.js'],
    isolate: false,
    testTimeout: 300_000,
  }),
  checks: () => ({ include: ['test/checks/*.test.js'], testTimeout: 600_000, hookTimeout: 600_000 }),
  slow: () => oneAtATime('slow'),
  heavy: () => oneAtATime('heavy'),
  wiping: () => ({ include: ['test/wiping/*.test.js', 'test/threads/passwords.test.js'], maxWorkers: 1 }),
  demo: () => ({ include: ['test/demo/browser/*.test.js'] }),
  rtl: () => ({ include: ['test/rtl/*.test.js'], testTimeout: 300_000, hookTimeout: 300_000 }),
  release: () => ({
    include: ['test/release/*.test.js', 'test/package/platforms.test.js'],
    testTimeout: 300_000,
    hookTimeout: 1_800_000,
  }),
  package: () => ({
    include: ['test/package/*.test.js'],
    fileParallelism: false,
    testTimeout: 600_000,
    hookTimeout: 600_000,
  }),
};

// Vitest loads this file again for the browser, and does not pass the mode on.
const mode = process.argv.includes('--mode') ? process.argv[process.argv.indexOf('--mode') + 1] : 'test';

function platform(): string {
  if (process.env.SNOWMELT_RUNNER) return 'test/support/runner-platform.js';
  if (mode === 'wiping') return 'test/support/fake-workers.js';
  return `src/platform/${mode === 'chromium' ? 'web' : 'node'}.ts`;
}

export default defineConfig(async () => ({
  plugins: process.env.SNOWMELT_WITHOUT_WIPE ? [withoutWipe(process.env.SNOWMELT_WITHOUT_WIPE)] : [],
  resolve: {
    alias: [
      ['#platform', platform()],
      ...(process.env.SNOWMELT_TEST_SIMD ? [['../engine/relaxed-simd.js', 'test/support/forced-simd.js']] : []),
      ['#host', `test/support/${mode === 'chromium' ? 'host-in-browser' : 'host'}.js`],
      ...Object.entries(ENTRIES).map(([name, path]) => [importPathOf(name), path]),
    ].map(([name, path]) => ({ find: new RegExp(`^${name}$`), replacement: join(ROOT, path) })),
  },
  // A page gets SharedArrayBuffer only when it is isolated.
  server: { headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' } },
  test: {
    include: ['test/**/*.test.js'],
    globalSetup: 'test/support/setup.js',
    testTimeout: 60_000,
    // The default of one second would make a test depend on the machine's speed.
    expect: { poll: { timeout: 30_000 } },
    maxWorkers: '100%',
    ...(await SUITES[mode]()),
  },
}));
