// docs/uploads.md: its recipe in Chromium, with Go's age to open the result, and its account of the token.
import { execFileSync } from 'node:child_process';
import { createHmac, hkdfSync, randomBytes } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { resumeSeal, sealSeekable } from 'snowmelt';
import { encryptSeekable, generateIdentity, resumeEncrypt } from 'snowmelt/age';
import { chacha20Poly1305 } from 'snowmelt/chacha';
import { beforeAll, describe, expect, test } from 'vitest';
import { goAgeEnvironment } from '../../scripts/lib/toolchain.js';
import { range, seeded, toHex, withBitFlipped } from '../support/bytes.js';
import { exampleWith, writeExamples } from '../support/examples.js';
import { expectError, rejection } from '../support/expect.js';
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

describe('the token', () => {
  const { bytes } = seeded(1);
  const [key, context, { recipient }] = [bytes(32), 'a context', generateIdentity()];
  const SIZES = [0, 262_144, 600_000];

  const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
  const uint64 = (number) => Buffer.from(number.toString(16).padStart(16, '0'), 'hex');
  const cut = (whole, length) =>
    range(Math.ceil(whole.length / length)).map((i) => whole.subarray(i * length, (i + 1) * length));

  /** By the page's tables, with Node's OpenSSL. */
  function tokenFor({ kind, size, body, chunks, chunkBytes, hash, macKey }) {
    const hmac = (length, ...parts) =>
      createHmac(hash, macKey)
        .update(joined(...parts))
        .digest()
        .subarray(0, length);
    const fingerprints = cut(chunks, (262_144 / chunkBytes) * (chunkBytes + 16)).map((segment, i) =>
      hmac(16, [0], uint64(i), ...cut(segment, chunkBytes + 16).map((chunk) => chunk.subarray(-16))),
    );
    const covered = joined([1, kind], uint64(size), hmac(32, [1], ...fingerprints), body);
    return toHex(joined(covered, hmac(32, [2], covered)));
  }

  test.each(SIZES)('of a sealed stream of %i bytes is as described', async (size) => {
    const reader = await sealSeekable(chacha20Poly1305, key, bytes(size), { context });
    const file = await reader.read(0, reader.size);
    const info = joined('c2sp.org/chunked-encryption@v1+AEAD_CHACHA20_POLY1305\0', file.subarray(0, 24), context);
    const expanded = createHmac('sha512', key).update(joined('snowmelt upload v1\0', info, [1]));
    const [macKey, body, chunks] = [expanded.digest().subarray(0, 32), file.subarray(0, 56), file.subarray(56)];
    expect(reader.token).toHaveLength(130);
    expect(toHex(reader.token)).toBe(
      tokenFor({ kind: 1, size, body, chunks, chunkBytes: 16384, hash: 'sha512', macKey }),
    );
  });

  test.each(SIZES)('of an age file of %i bytes is as described', async (size) => {
    const reader = await encryptSeekable(bytes(size), { recipients: recipient });
    const file = Buffer.from(await reader.read(0, reader.size));
    const fileKey = reader.token.subarray(42, 58);
    const derive = (salt, info) => Buffer.from(hkdfSync('sha256', fileKey, salt, info, 32));
    const macAt = file.indexOf('\n--- ') + 5;
    const headerMac = createHmac('sha256', derive('', 'header')).update(file.subarray(0, macAt - 1));
    expect(`${file.subarray(macAt, macAt + 43)}=`).toBe(headerMac.digest('base64'));

    const chunksAt = macAt + 44 + 16;
    const [body, chunks] = [joined(fileKey, file.subarray(0, chunksAt)), file.subarray(chunksAt)];
    const macKey = derive(body.subarray(-16), 'snowmelt upload v1');
    expect(toHex(reader.token)).toBe(
      tokenFor({ kind: 2, size, body, chunks, chunkBytes: 65536, hash: 'sha256', macKey }),
    );
  });

  test('is refused with the codes that the page lists', async () => {
    const data = bytes(1000);
    const { token } = await sealSeekable(chacha20Poly1305, key, data);
    const { token: agesToken } = await encryptSeekable(data, { recipients: recipient });
    const resume = (given, source = data, options = {}) => resumeSeal(chacha20Poly1305, key, source, given, options);
    for (const [code, act] of [
      ['SOURCE_FAILED', () => resume(token, data.subarray(1))],
      ['SOURCE_FAILED', () => resume(token, withBitFlipped(data, 0))],
      ['INVALID_ARGUMENT', () => resume(undefined)],
      ['INVALID_ARGUMENT', () => resume(new Uint8Array(0))],
      ['INVALID_ARGUMENT', () => resume(toHex(token))],
      ['WRONG_KEY', () => resume(token, data, { context })],
      ['WRONG_KEY', () => resume(withBitFlipped(token, 8 * 50))],
      ['UNSUPPORTED', () => resume(withBitFlipped(token, 1))],
      ['MALFORMED', () => resume(token.subarray(0, -1))],
      ['MALFORMED', () => resumeEncrypt(data, token)],
      ['LIMIT_EXCEEDED', () => resume(agesToken)],
      ['AUTH_FAILED', () => resume(withBitFlipped(token, 8 * 20))],
      ['AUTH_FAILED', () => resumeEncrypt(data, agesToken.subarray(0, -1))],
    ]) {
      expectError(await rejection(act()), code);
    }
  });
});
