// The built demo in Chromium, or in Firefox if SNOWMELT_BROWSER says so.
// A test fails on any console error, or on a request that leaves the site.
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, firefox } from 'playwright';
import { afterAll, expect, onTestFinished } from 'vitest';
import { chromiumOptions, firefoxOptions } from '../../../scripts/lib/browsers.js';
import { ROOT } from '../../../scripts/lib/shell.js';
import { serveFolder } from '../../support/loopback.js';

export const SITE = join(ROOT, 'build/demo');

const isFirefox = process.env.SNOWMELT_BROWSER === 'firefox';
const browsers = new Map();
const downloadsPath = mkdtempSync(join(tmpdir(), 'snowmelt-'));
afterAll(async () => {
  await Promise.all([...browsers.values()].map((browser) => browser.close()));
  rmSync(downloadsPath, { recursive: true, force: true });
});

/** Firefox logs this for a failed `Response.blob()` even when the page handles the failure. */
const HANDLED = /^Failed to read data from the ReadableStream/;

/** A stock Firefox cannot be told of a theme or of motion for each page, so each pair has its own browser. */
async function newPage({ viewport = { width: 1440, height: 900 }, colorScheme = 'light', reducedMotion = 'reduce' }) {
  const name = isFirefox ? `${colorScheme} ${reducedMotion}` : 'chromium';
  const preferences = {
    'ui.systemUsesDarkTheme': Number(colorScheme === 'dark'),
    'ui.prefersReducedMotion': Number(reducedMotion === 'reduce'),
  };
  if (!browsers.has(name))
    browsers.set(
      name,
      await (isFirefox
        ? firefox.launch({ ...firefoxOptions(preferences), downloadsPath })
        : chromium.launch(chromiumOptions())),
    );
  const untouched = { colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null };
  return browsers.get(name).newPage({ viewport, ...(isFirefox ? untouched : { colorScheme, reducedMotion }) });
}

export async function openDemo(hash = '', { origin, before, ...options } = {}) {
  const base = origin ?? (await serveFolder(SITE));
  const page = await newPage(options);
  const faults = [];
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => !HANDLED.test(`${error}`) && faults.push(`${error}`));
  page.on(
    'request',
    (request) => !request.url().startsWith(base) && !/^(blob|data):/.test(request.url()) && faults.push(request.url()),
  );
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  page.setDefaultTimeout(20_000);
  if (before) await page.addInitScript(before);
  await page.goto(`${base}/index.html${hash}`);
  await page.locator('main').waitFor();
  return page;
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** By the navigation, as a visitor goes. */
export async function visit(page, title) {
  await page.locator('nav').getByRole('link', { name: title, exact: true }).click();
  await shown(page, 'nav [aria-current]').toBe(title);
}

/** As by a link, but it waits until the page is drawn. */
export const jump = (page, hash) =>
  page.evaluate(
    (target) =>
      new Promise((resolve) => {
        addEventListener('hashchange', () => setTimeout(resolve), { once: true });
        location.hash = target;
      }),
    hash,
  );

/** The address is written a moment after a change. */
export async function reloadAt(page, address) {
  await expect.poll(() => page.evaluate('location.hash')).toMatch(address);
  await page.reload();
}

export const textsOf = (page, selector) => page.locator(selector).allTextContents();

/** Waits for the text, since the page draws after the event. */
export const shown = (page, selector = '.caption h2') =>
  expect.poll(async () => (await textsOf(page, selector)).join(' '));

export const typedIn = (page, selector) => expect.poll(() => page.locator(selector).inputValue());

/** Firefox tells its driver nothing of a link's download, so the folder is watched. */
async function arrival(act) {
  await act();
  const isWhole = (name) => !name.endsWith('.part') && statSync(join(downloadsPath, name)).size > 0;
  await expect.poll(() => readdirSync(downloadsPath).map(isWhole)).toEqual([true]);
  const [name] = readdirSync(downloadsPath);
  const buffer = readFileSync(join(downloadsPath, name));
  rmSync(join(downloadsPath, name));
  return { name, buffer };
}

export async function downloaded(page, act) {
  if (isFirefox) return arrival(act);
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()) };
}
