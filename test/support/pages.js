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

/** One tab for a whole suite, which is quicker. Each server's origin has its own storage. WebAuthn needs `localhost`. */
export function sharedTab() {
  const { args, ...options } = chromiumOptions();
  let browser;
  let page;
  beforeAll(async () => {
    browser = await chromium.launch({ ...options, args: [...args, '--host-resolver-rules=MAP localhost 127.0.0.1'] });
    page = await browser.newPage();
  });
  afterAll(() => browser?.close());
  return async (url) => {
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
