// The tus recipe in Chromium, against @tus/server, with Go's age to open the result.
import { randomBytes } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { generateIdentity } from 'snowmelt/age';
import { beforeAll, expect } from 'vitest';
import { withBitFlipped } from '../support/bytes.js';
import { until } from '../support/events.js';
import { exampleWith, requireConsumer, writeExamples } from '../support/examples.js';
import { openedByGo } from '../support/go-age.js';
import { scratchFolder } from '../support/install.js';
import { serve } from '../support/loopback.js';
import { oracleTest } from '../support/outside.js';
import { bundleForBrowser, sharedTab } from '../support/pages.js';

const { Server } = requireConsumer('@tus/server');
const { FileStore } = requireConsumer('@tus/file-store');

const PART_BYTES = 8 * 2 ** 20;
const CONTENT = randomBytes(2 * PART_BYTES + 12_345);
const CHANGED = withBitFlipped(CONTENT, 8 * (CONTENT.length - 1));
const keys = generateIdentity();
const folder = scratchFolder();
const path = join(folder, 'chosen.bin');
const withGo = oracleTest('age');
const openPage = sharedTab();
let script;

beforeAll(async () => {
  writeExamples();
  script = await bundleForBrowser(exampleWith('function uploadWithTus'));
});

/** With the same date each time, by default, so that the browser cannot tell that the content changed. */
function writeChosen(content, date = 1e9) {
  writeFileSync(path, content);
  utimesSync(path, date, date);
}

/** A page and its server. A test may set `intercept`, which answers a request in the server's place by returning true. */
async function visit() {
  writeChosen(CONTENT);
  const directory = mkdtempSync(join(folder, 'store-'));
  let tus;
  const server = {
    /** Where each part that reached the server began. */
    offsets: [],
    intercept: () => false,
    restart() {
      tus = new Server({ path: '/files', datastore: new FileStore({ directory }) });
      Object.assign(server, { offsets: [], intercept: () => false });
    },
    uploadCount: () => readdirSync(directory).filter((name) => name.endsWith('.json')).length,
    holds: (url, content, { identity } = keys) =>
      openedByGo(readFileSync(join(directory, basename(url))), identity, folder).equals(content),
  };
  server.restart();
  const origin = await serve((request, response) => {
    const { url, method, headers } = request;
    if (url === '/recipe.js') return response.setHeader('Content-Type', 'text/javascript').end(script);
    if (!url.startsWith('/files')) return response.setHeader('Content-Type', 'text/html').end('<input type="file">');
    if (server.intercept(request, response)) return undefined;
    if (method === 'PATCH') server.offsets.push(Number(headers['upload-offset']));
    return tus.handle(request, response);
  });
  return { server, page: await openPage(origin) };
}

/** Chooses the file, and starts the upload. The page's `outcome` gives its URL, or its error. */
async function start(page, { recipient } = keys) {
  await page.setInputFiles('input', []);
  await page.setInputFiles('input', path);
  await page.evaluate(`import('/recipe.js').then((module) => void (globalThis.recipe = module))`);
  await page.evaluate((recipients) => {
    const [file] = document.querySelector('input').files;
    const controller = new AbortController();
    const showProgress = (...counts) => Object.assign(globalThis, { counts });
    const outcome = recipe
      .uploadWithTus(file, { endpoint: '/files', recipients, showProgress, signal: controller.signal })
      .catch((error) => `${error.code ?? error.name}: ${error.message}`);
    Object.assign(globalThis, { controller, outcome });
  }, recipient);
}

const upload = (page, keyPair) => start(page, keyPair).then(() => page.evaluate('outcome'));

const tokenCount = (page) =>
  page.evaluate(`new Promise((resolve) => {
    indexedDB.open('keyval-store').onsuccess = ({ target }) => {
      target.result.transaction('keyval').objectStore('keyval').count().onsuccess = (event) => resolve(event.target.result);
    };
  })`);

/** Starts an upload, and resolves to its second part's exchange, which is left unanswered. */
async function heldAtSecondPart(server, page) {
  let held;
  server.intercept = (request, response) => {
    if (request.headers['upload-offset'] === `${PART_BYTES}`) held ??= response;
    return held === response;
  };
  await start(page);
  await until(() => held);
  return held;
}

async function restartedHalfWay() {
  const { server, page } = await visit();
  await heldAtSecondPart(server, page);
  await page.reload();
  server.restart();
  return { server, page };
}

withGo('it sends only the rest after the page and the server have restarted, and then deletes the token', async () => {
  const { server, page } = await restartedHalfWay();
  expect(await tokenCount(page)).toBe(1);
  const url = await upload(page);
  expect([server.uploadCount(), server.offsets]).toEqual([1, [PART_BYTES, 2 * PART_BYTES]]);
  const [sent, total] = await page.evaluate('counts');
  expect([server.holds(url, CONTENT), sent, await tokenCount(page)]).toEqual([true, total, 0]);
});

withGo.each([
  ['the file has changed, but not its name, size or date', { content: CHANGED }],
  ['the recipients have changed', { keyPair: generateIdentity() }],
  [
    'the token was forgotten',
    { act: `import('/recipe.js').then((r) => r.forgetUpload({ name: 'chosen.bin' }, '/files'))` },
  ],
])('it starts a new upload if %s', async (_, { content = CONTENT, keyPair = keys, act = '0' }) => {
  const { server, page } = await restartedHalfWay();
  writeChosen(content);
  await page.evaluate(act);
  const url = await upload(page, keyPair);
  expect([server.uploadCount(), server.offsets[0], server.holds(url, content, keyPair)]).toEqual([2, 0, true]);
});

withGo.each([
  ['the browser', 2e9, /^SOURCE_FAILED.*changed or removed/],
  ['a fingerprint', 1e9, /^SOURCE_FAILED.*not what it was/],
])('it stops when %s shows that the file changed during the upload', async (_, date, failure) => {
  const { server, page } = await visit();
  const held = await heldAtSecondPart(server, page);
  writeChosen(CHANGED, date);
  held.destroy();
  expect(await page.evaluate('outcome')).toMatch(failure);
  expect(server.offsets).not.toContain(2 * PART_BYTES);
});

withGo('it goes on after a cancel, and never takes a login page for success', async () => {
  const { server, page } = await visit();
  await heldAtSecondPart(server, page);
  await page.evaluate(`controller.abort(new Error('cancelled'))`);
  expect(await page.evaluate('outcome')).toBe('Error: cancelled');

  // Spares the test the waits between tus's retries.
  await page.evaluate('{ const later = setTimeout; globalThis.setTimeout = (act) => later(act); }');
  for (const methods of [['HEAD', 'POST', 'PATCH'], ['PATCH']]) {
    server.intercept = (request, response) =>
      methods.includes(request.method) &&
      request.resume().on('end', () => response.writeHead(303, { Location: '/' }).end());
    expect([await upload(page), await tokenCount(page)]).toEqual([expect.stringMatching(/^Error: tus: /), 1]);
  }
  server.restart();
  expect([server.holds(await upload(page), CONTENT), server.offsets[0]]).toEqual([true, PART_BYTES]);
});
