// Bundles and browser pages, served on loopback.
import { chromium } from 'playwright';
import { build } from 'rolldown';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { chromiumOptions } from '../../scripts/lib/browsers.js';
import { serveFolder } from './loopback.js';

export async function bundleForBrowser(input) {
  const { output } = await build({ input, platform: 'browser', tsconfig: false, write: false });
  return output[0].code;
}

/** A page that lasts as long as the test. */
export async function openInChromium(url) {
  const browser = await chromium.launch(chromiumOptions());
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  return page;
}

/** As `openInChromium`, with one browser for a whole suite. Pages share no storage. WebAuthn needs a domain: `localhost`. */
export function sharedChromium() {
  const { args, ...options } = chromiumOptions();
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ ...options, args: [...args, '--host-resolver-rules=MAP localhost 127.0.0.1'] });
  });
  afterAll(() => browser?.close());
  return async (url) => {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    await page.goto(url);
    return page;
  };
}

/** What the folder's index.html posts to its server. */
export function reportOfPage(open, folder, headers) {
  return new Promise((resolve, reject) => {
    serveFolder(folder, headers, resolve)
      .then((origin) => open(`${origin}/index.html`))
      .catch(reject);
  });
}
