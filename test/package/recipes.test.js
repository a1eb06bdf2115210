// The recipes that export functions, with good input and with bad. The video, backups, uploads in parts and keys have files of their own.
import { buffer } from 'node:stream/consumers';
import { decrypt, encrypt, generateIdentity } from 'snowmelt/age';
import { beforeAll, describe, expect, test } from 'vitest';
import { seeded, withBitFlipped } from '../support/bytes.js';
import { exampleWith, writeExamples } from '../support/examples.js';
import { expectBytes } from '../support/expect.js';
import { sendRange, serve } from '../support/loopback.js';
import { bundleForBrowser, openInChromium } from '../support/pages.js';

const { identity, recipient } = generateIdentity();
const DATA = seeded(1).bytes(1_000_000);
const FILE = await encrypt(DATA, { recipients: recipient });

beforeAll(writeExamples);

describe('the recipe', () => {
  /** A page with the recipe as `recipe`, the plaintext as `file`, and the ciphertext at /file.age. */
  async function pageWith(text, routes = {}) {
    const all = {
      '/': '<!doctype html>',
      '/recipe.js': await bundleForBrowser(exampleWith(text)),
      '/plain': DATA,
      '/file.age': FILE,
      ...routes,
    };
    const uploads = [];
    const page = await openInChromium(
      await serve(async (request, response) => {
        if (request.url === '/signed-out') return response.writeHead(303, { Location: '/' }).end();
        if (request.method === 'PUT') uploads.push(await buffer(request));
        response
          .setHeader('Content-Type', request.url.endsWith('.js') ? 'text/javascript' : 'text/html')
          .end(all[request.url]);
      }),
    );
    await page.evaluate(`(async () => {
      globalThis.recipe = await import('/recipe.js');
      globalThis.file = new File([await (await fetch('/plain')).blob()], 'name');
    })()`);
    return { page, uploads };
  }

  test('for an upload sends an age file, or nothing', async () => {
    const { page, uploads } = await pageWith('function upload(');
    await page.evaluate((key) => recipe.upload(file, '/upload', key), recipient);
    expectBytes(await decrypt(uploads[0], { identities: identity }), DATA);
    const code = await page.evaluate(
      (key) => recipe.upload(file, '/upload', key).catch(({ code }) => code),
      recipient.slice(0, -1),
    );
    const redirected = await page.evaluate((key) => recipe.upload(file, '/signed-out', key).catch(String), recipient);
    expect(redirected).toMatch(/^TypeError/);
    expect([code, uploads.length]).toEqual(['INVALID_ARGUMENT', 1]);
  });

  test('for a download writes the file, and after any failure leaves an older one alone and makes no new one', async () => {
    const { page, uploads } = await pageWith('function download', { '/damaged.age': withBitFlipped(FILE, 7_000_000) });
    const outcomes = await page.evaluate(
      async ([identities, wrong]) => {
        const [folder, progress, failures] = [await navigator.storage.getDirectory(), [], []];
        const download = (url, name, options) =>
          recipe.download(url, folder, name, { identities, showProgress() {}, ...options });
        await download('/file.age', 'out', { showProgress: (...counts) => Object.assign(progress, counts) });
        for (const name of ['out', 'new']) {
          const controller = new AbortController();
          for (const [url, options] of [
            ['/file.age', { showProgress: () => controller.abort('cancelled'), signal: controller.signal }],
            ['/file.age', { identities: wrong }],
            ['/damaged.age'],
            ['/signed-out'],
          ])
            failures.push(await download(url, name, options).catch((error) => error.code ?? error));
        }
        await fetch('/upload', { method: 'PUT', body: await (await folder.getFileHandle('out')).getFile() });
        return [progress, failures, await Array.fromAsync(folder.keys())];
      },
      [identity, generateIdentity().identity],
    );
    const failures = ['cancelled', 'WRONG_KEY', 'AUTH_FAILED', 'MALFORMED'];
    expect(outcomes).toEqual([[FILE.length, FILE.length], [...failures, ...failures], ['out']]);
    expectBytes(uploads[0], DATA);
  });

  test('for a range works from another origin that exposes no header, unless HEAD is refused too', async () => {
    const { page } = await pageWith('function readRange');
    const origin = await serve((request, response) => {
      response.setHeader('Access-Control-Allow-Origin', '*');
      if (request.method === 'HEAD' && request.url === '/no-head') response.writeHead(405).end();
      else
        sendRange(request, response, request.url === '/damaged' ? withBitFlipped(FILE, 8 * 500_000) : FILE, {
          ETag: '"1"',
        });
    });
    const read = (path) =>
      page.evaluate(
        ([url, key]) =>
          recipe.readRange(url, key, 500_000, 99).then(
            (bytes) => [...bytes],
            ({ code, message }) => `${code}: ${message}`,
          ),
        [origin + path, identity],
      );
    expectBytes(await read('/file'), DATA.subarray(500_000, 500_099));
    expect(await read('/no-head')).toMatch(/^SOURCE_FAILED.*Content-Range/);
    expect(await read('/damaged')).toMatch(/^AUTH_FAILED/);
  });

  test('for a worker returns an age file, or the error', async () => {
    const { page, uploads } = await pageWith('function encryptInWorker', {
      '/worker.js': await bundleForBrowser(exampleWith('onmessage = async')),
    });
    await page.evaluate(
      async () => void (await fetch('/upload', { method: 'PUT', body: await recipe.encryptInWorker(file, 'secret') })),
    );
    expectBytes(await decrypt(uploads[0], { passphrase: 'secret' }), DATA);
    expect(
      await page.evaluate(() => recipe.encryptInWorker(file, '').catch(({ code, message }) => `${code}: ${message}`)),
    ).toMatch(/^INVALID_ARGUMENT: passphrase must be/);
  });
});
