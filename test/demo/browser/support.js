// The built demo in Chromium. A test fails on any console error, or on a request that leaves the site.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { afterAll, expect, onTestFinished } from 'vitest';
import { chromiumOptions } from '../../../scripts/lib/browsers.js';
import { ROOT } from '../../../scripts/lib/shell.js';
import { serveFolder } from '../../support/loopback.js';

export const SITE = join(ROOT, 'build/demo');

const browser = await chromium.launch(chromiumOptions());
afterAll(() => browser.close());

export async function openDemo(hash = '', { origin, ...options } = {}) {
  const base = origin ?? (await serveFolder(SITE));
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  const faults = [];
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(`${error}`));
  page.on(
    'request',
    (request) => !request.url().startsWith(base) && !/^(blob|data):/.test(request.url()) && faults.push(request.url()),
  );
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  page.setDefaultTimeout(20_000);
  await page.goto(`${base}/index.html${hash}`);
  await page.locator('main').waitFor();
  return page;
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** Waits for the text, since the page draws after the event. */
export const shown = (page, selector = '.caption h2') =>
  expect.poll(async () => (await page.locator(selector).allTextContents()).join(' '), { timeout: 30_000 });

export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()) };
}
