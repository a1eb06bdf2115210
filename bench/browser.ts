import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { chromium } from 'playwright';
import { build } from 'rolldown';
import { chromiumOptions } from '../scripts/lib/browsers.js';
import { ROOT } from '../scripts/lib/shell.js';
import type { Runtime } from './runtime.js';

/** Serves the suites on loopback, which counts as a secure context and so has WebCrypto. */
export async function startChromium(): Promise<Runtime> {
  const options = chromiumOptions();
  const { output } = await build({
    cwd: ROOT,
    input: 'bench/suites/index.ts',
    platform: 'browser',
    external: [/^node:/],
    write: false,
    output: { codeSplitting: false },
  });
  const server = createServer((request, response) => {
    const isScript = request.url === '/suites.js';
    response.setHeader('Content-Type', isScript ? 'text/javascript' : 'text/html');
    response.end(isScript ? output[0].code : '<!doctype html><title>snowmelt benchmark</title>');
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));

  const browser = await chromium.launch(options);
  const page = await browser.newPage();
  page.on('console', (message) => console.warn(message.text()));
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  return {
    name: `Chromium ${browser.version().split('.')[0]}`,
    run: (request) =>
      page.evaluate(`import('/suites.js').then((module) => module.runSuite(${JSON.stringify(request)}))`),
    async stop() {
      await browser.close();
      server.close();
    },
  };
}
