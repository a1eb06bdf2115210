// docs/uploads.md: its recipe in Chromium, with Go's age to open the result.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { generateIdentity } from 'snowmelt/age';
import { beforeAll, describe, expect } from 'vitest';
import { goAgeEnvironment } from '../../scripts/lib/toolchain.js';
import { range, withBitFlipped } from '../support/bytes.js';
import { exampleWith, writeExamples } from '../support/examples.js';
import { scratchFolder } from '../support/install.js';
import { serve } from '../support/loopback.js';
import { oracleTest } from '../support/outside.js';
import { bundleForBrowser, sharedTab } from '../support/pages.js';

describe('the recipe', () => {
  const PART_BYTES = 2 ** 20;
  /** Six parts, and two. */
  const LONG = randomBytes(5 * PART_BYTES + 12_345);
  const SHORT = LONG.subarray(0, PART_BYTES + 12_345);
  const keys = generateIdentity();
  const folder = scratchFolder();
  const path = join(folder, 'chosen.bin');
  const withGo = oracleTest('age');
  const openPage = sharedTab();
  let script;

  beforeAll(async () => {
    writeExamples();
    script = await bundleForBrowser(exampleWith('function uploadInParts'));
  });

  /** With the same date each time, by default, so that the browser cannot tell that the content changed. */
  function writeChosen(content, date = 1e9) {
    writeFileSync(path, content);
    utimesSync(path, date, date);
  }

  function expectGoOpens(file, content, { identity } = keys) {
    writeFileSync(join(folder, 'key'), identity);
    const options = { input: file, env: goAgeEnvironment(), maxBuffer: 2 * LONG.length };
    expect(execFileSync('age', ['-d', '-i', join(folder, 'key')], options).equals(content)).toBe(true);
  }

  /** The server that the page describes. A test may set `answer` to give a part a status, or to 'hold' or 'drop' it. */
  class PartServer extends EventEmitter {
    /** From each id to its parts. */
    uploads = new Map();
    /** The number of each part that came, stored or not. */
    received = [];
    /** For each part that is held, a function that stores and answers it. */
    held = [];
    file;
    answer = () => 200;

    handle = async (request, response) => {
      // Chromium by itself repeats a request that fails on a connection that it has used before.
      response.setHeader('Connection', 'close');
      const [, id, number] = /^\/files\/a\/([^/]+)(?:\/(\d+))?$/.exec(request.url) ?? [];
      if (request.url === '/recipe.js') return response.setHeader('Content-Type', 'text/javascript').end(script);
      if (!id) return response.setHeader('Content-Type', 'text/html').end('<!doctype html><input type="file">');
      const body = await buffer(request).catch(() => undefined);
      if (!body) return;
      if (!this.uploads.has(id)) this.uploads.set(id, new Map());
      const parts = this.uploads.get(id);
      if (request.method === 'GET') return response.end(JSON.stringify([...parts.keys()]));
      if (request.method === 'PUT') return this.#put(parts, Number(number), body, response);
      const all = range(JSON.parse(body).count).map((part) => parts.get(part));
      if (all.includes(undefined)) return response.writeHead(409).end();
      this.file = Buffer.concat(all);
      response.end();
    };

    #put(parts, part, body, response) {
      this.received.push(part);
      const answer = this.answer(part);
      const store = () => parts.set(part, body) && response.end();
      if (answer === 200) store();
      else if (answer === 'drop') response.destroy();
      else if (answer === 'hold') this.emit('held', this.held.push(store));
      else response.writeHead(answer).end();
    }

    async untilHolding(count) {
      while (this.held.length < count) await once(this, 'held');
    }

    /** Starts a new log, and stores every part from now on. */
    behave() {
      Object.assign(this, { received: [], held: [], answer: () => 200 });
    }
  }

  async function visit(content) {
    writeChosen(content);
    const server = new PartServer();
    return { server, page: await openPage(await serve(server.handle)) };
  }

  /** Chooses the file, and starts the upload. */
  async function start(page, options = {}) {
    await page.setInputFiles('input', []);
    await page.setInputFiles('input', path);
    await page.evaluate(`import('/recipe.js').then((module) => void (globalThis.recipe = module))`);
    await page.evaluate(
      (given) => {
        Object.assign(globalThis, { progress: [], controller: new AbortController() });
        const [file] = document.querySelector('input').files;
        const showProgress = (done, count) => progress.push(`${done}/${count}`);
        const all = { ...given, showProgress, signal: controller.signal };
        globalThis.outcome = recipe.uploadInParts(file, '/files/a', all).then(
          () => 'done',
          (error) => `${error.code ?? error.name}: ${error.message}`,
        );
      },
      { recipients: keys.recipient, partBytes: PART_BYTES, ...options },
    );
  }

  const outcomeOf = (page) => page.evaluate('outcome');

  async function upload(page, options) {
    await start(page, options);
    return outcomeOf(page);
  }

  /** Evaluates `request`, in which `store` is the recipe's object store. */
  const inStore = (page, request) =>
    page.evaluate(`new Promise((resolve) => {
      indexedDB.open('uploads').onsuccess = ({ target }) => {
        const store = target.result.transaction('attempts', 'readwrite').objectStore('attempts');
        const request = ${request};
        store.transaction.oncomplete = () => resolve(request.result);
      };
    })`);

  const tokenCount = (page) => inStore(page, 'store.count()');

  /** A first visit, which ends with a reload when the server has half of the parts and the rest are under way. */
  async function reloadedHalfWay(content) {
    const { server, page } = await visit(content);
    const half = Math.ceil(content.length / PART_BYTES) / 2;
    server.answer = (part) => (part < half ? 200 : 'hold');
    await start(page);
    await server.untilHolding(half);
    await page.waitForFunction(`progress.length > ${half}`);
    await page.reload();
    server.behave();
    return { server, page };
  }

  withGo('sends three parts at once, only the missing ones after a reload, and then deletes the token', async () => {
    const { server, page } = await reloadedHalfWay(LONG);
    expect([await tokenCount(page), server.file]).toEqual([1, undefined]);
    // The parts keep the size that they began with.
    expect(await upload(page, { partBytes: undefined })).toBe('done');
    expect([server.uploads.size, server.received.sort()]).toEqual([1, [3, 4, 5]]);
    expect(await page.evaluate('progress')).toEqual(['3/6', '4/6', '5/6', '6/6']);
    expectGoOpens(server.file, LONG);
    expect(await tokenCount(page)).toBe(0);
  });

  const DAMAGE_TOKEN = `Object.assign(store.get('/files/a'), {
    onsuccess({ target: { result } }) {
      result.token[50] ^= 1;
      store.put(result, '/files/a');
    },
  })`;

  withGo.each([
    ['the file has changed, but not its name, size or date', { content: withBitFlipped(SHORT, 8 * 1000) }],
    ['the recipients have changed', { keyPair: generateIdentity() }],
    [
      'the token was forgotten',
      { act: (page) => page.evaluate(`import('/recipe.js').then((r) => r.forgetUpload('/files/a'))`) },
    ],
    ['the token is damaged', { act: (page) => inStore(page, DAMAGE_TOKEN) }],
  ])('sends every part under a new id if %s', async (_, { content = SHORT, keyPair = keys, act }) => {
    const { server, page } = await reloadedHalfWay(SHORT);
    writeChosen(content);
    await act?.(page);
    expect(await upload(page, { recipients: keyPair.recipient })).toBe('done');
    expect([...server.uploads.values()].map((parts) => parts.size)).toEqual([1, 2]);
    expectGoOpens(server.file, content, keyPair);
    expect(await tokenCount(page)).toBe(0);
  });

  withGo.each([
    ['the browser', 2e9, /^SOURCE_FAILED.*changed or removed/],
    ['a fingerprint', 1e9, /^SOURCE_FAILED.*not what it was/],
  ])('stops when %s shows that the file changed during the upload, and then starts anew', async (_, date, failure) => {
    const before = LONG.subarray(0, 3 * PART_BYTES + 500_000);
    const after = withBitFlipped(before, 8 * (before.length - 1));
    const { server, page } = await visit(before);
    server.answer = () => 'hold';
    await start(page);
    await server.untilHolding(3);
    writeChosen(after, date);
    server.held[0]();
    expect(await outcomeOf(page)).toMatch(failure);
    expect([server.received.sort(), server.file]).toEqual([[0, 1, 2], undefined]);

    server.behave();
    expect(await upload(page)).toBe('done');
    expect([server.uploads.size, server.received.sort()]).toEqual([2, [0, 1, 2, 3]]);
    expectGoOpens(server.file, after);
  });

  withGo('retries only what may pass, and goes on after an error or a cancel', async () => {
    const { server, page } = await visit(SHORT);
    // Spares the test the recipe's waits.
    await page.evaluate('{ const later = setTimeout; globalThis.setTimeout = (act) => later(act); }');
    const triesOfLast = () => server.received.splice(0).filter((part) => part === 1).length;
    for (const [status, tries] of [
      [403, 1],
      [503, 6],
    ]) {
      server.answer = (part) => (part === 1 ? status : 200);
      expect([await upload(page), triesOfLast()]).toEqual([`Error: The upload failed: ${status}.`, tries]);
    }

    server.answer = (part) => (part === 1 ? 'hold' : 200);
    await start(page);
    await server.untilHolding(1);
    await page.evaluate(`controller.abort(new Error('cancelled'))`);
    expect([await outcomeOf(page), triesOfLast()]).toEqual(['Error: cancelled', 1]);

    const answers = ['drop', 429, 'drop', 'drop'];
    server.answer = (part) => (part === 1 && answers.shift()) || 200;
    expect([await upload(page), triesOfLast(), server.uploads.size]).toEqual(['done', 5, 1]);
    expectGoOpens(server.file, SHORT);
  });
});
