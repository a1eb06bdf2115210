// Runs the suites in a browser. The page asks its server for each request, and posts the answer with the next asking.
import { EventEmitter, once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { chromium } from 'playwright';
import { build } from 'rolldown';
import { chromiumOptions, launchFirefox } from '../scripts/lib/browsers.js';
import { ROOT } from '../scripts/lib/shell.js';
import { distantServer } from './distant-server.js';
import type { Runtime } from './runtime.js';
import type { CpuTimes } from './work.js';

const PAGE = `<!doctype html><meta charset="utf-8"><title>snowmelt benchmark</title><script type="module">
  const post = (path, body) => fetch(path, { method: 'POST', body });
  console.warn = (line) => post('/log', line);
  // Each suite gets a new copy of the library, on which no backend has been named yet.
  for (let answer = { value: navigator.userAgent }, copy = 0; ; copy++) {
    const request = await (await post('/next', JSON.stringify(answer))).json();
    answer = await import('/suites.js?' + copy).then((suites) => suites.runSuite(request)).then((value) => ({ value }), (error) => ({ error: String(error) }));
  }
</script>`;

const TYPES: Readonly<Record<string, string>> = { '.js': 'text/javascript', '.wasm': 'application/wasm' };
/** An isolated page gets a finer clock. */
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

interface Browser {
  stop(): Promise<void>;
  cpuTimes?(): Promise<CpuTimes>;
}

type Launch = (url: string) => Browser | Promise<Browser>;

/** Loopback counts as a secure context, and so has WebCrypto. */
async function start(name: string, launch: Launch): Promise<Runtime> {
  const { output } = await build({
    cwd: ROOT,
    input: 'bench/suites/index.ts',
    platform: 'browser',
    external: [/^node:/],
    write: false,
    output: { codeSplitting: false },
  });
  const files: Record<string, string | Uint8Array | undefined> = { '/': PAGE, '/suites.js': output[0].code };
  for (const path of ['/build/rustcrypto/peer.js', '/build/rustcrypto/peer_bg.wasm'])
    files[path] = await readFile(join(ROOT, path)).catch(() => undefined);

  const page = new EventEmitter();
  const server = createServer(async (request, response) => {
    const [url] = (request.url ?? '').split('?');
    if (url === '/cpu') return response.end(JSON.stringify((await browser.cpuTimes?.()) ?? null));
    if (url === '/distant-server') return response.end(await distantServer());
    if (url === '/next') {
      const { value, error } = (await json(request)) as { value?: unknown; error?: string };
      page.once('request', (next) => response.end(JSON.stringify(next)));
      return page.emit(error ? 'error' : 'answer', error ? new Error(error) : value);
    }
    if (url === '/log') console.warn(await text(request));
    return response
      .writeHead(files[url] || url === '/log' ? 200 : 404, {
        'Content-Type': TYPES[extname(url)] ?? 'text/html',
        ...ISOLATION,
      })
      .end(files[url]);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');

  const opened = once(page, 'answer');
  const browser: Browser = await launch(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  const [userAgent] = await opened;
  return {
    name: `${name} ${/(?:Chrome|Firefox)\/(\d+)/.exec(userAgent)?.[1]}`,
    async run(request) {
      page.emit('request', request);
      return (await once(page, 'answer'))[0];
    },
    async stop() {
      await browser.stop();
      server.close().closeAllConnections();
    },
  };
}

export const startFirefox = (): Promise<Runtime> => start('Firefox', launchFirefox);

export function startChromium(): Promise<Runtime> {
  return start('Chromium', async (url) => {
    const browser = await chromium.launch(chromiumOptions());
    const page = await browser.newPage();
    await page.goto(url, { waitUntil: 'commit' });
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable');
    async function cpuTimes(): Promise<CpuTimes> {
      const { metrics } = await session.send('Performance.getMetrics');
      const metric = (wanted: string): number => metrics.find(({ name }) => name === wanted)?.value ?? Number.NaN;
      return { callingThread: metric('ThreadTime'), process: metric('ProcessTime') };
    }
    return { stop: () => browser.close(), cpuTimes };
  });
}
