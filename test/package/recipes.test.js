// The recipes that export functions, with good input and with bad. The video and the keys have files of their own.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { decrypt, encrypt, generateIdentity } from 'snowmelt/age';
import { beforeAll, describe, expect, test } from 'vitest';
import { seeded, withBitFlipped } from '../support/bytes.js';
import { EXAMPLES_FOLDER, exampleWith, writeExamples } from '../support/examples.js';
import { expectBytes } from '../support/expect.js';
import { shell } from '../support/install.js';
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
    expect([code, uploads.length]).toEqual(['INVALID_ARGUMENT', 1]);
  });

  test('for a download writes the file, and leaves it alone after a cancel or damage', async () => {
    const { page, uploads } = await pageWith('function download', { '/damaged.age': withBitFlipped(FILE, 7_000_000) });
    const outcomes = await page.evaluate(async (key) => {
      const handle = await (await navigator.storage.getDirectory()).getFileHandle('out', { create: true });
      const controller = new AbortController();
      const progress = [];
      await recipe.download('/file.age', handle, key, (...counts) => Object.assign(progress, counts));
      const cancelled = await recipe
        .download('/file.age', handle, key, () => controller.abort('cancelled'), controller.signal)
        .catch(String);
      const damaged = await recipe.download('/damaged.age', handle, key, () => {}).catch(({ code }) => code);
      await fetch('/upload', { method: 'PUT', body: await handle.getFile() });
      return [progress, cancelled, damaged];
    }, identity);
    expect(outcomes).toEqual([[FILE.length, FILE.length], 'cancelled', 'AUTH_FAILED']);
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

  test('for a Node pipeline compresses and encrypts', async () => {
    writeFileSync(join(EXAMPLES_FOLDER, 'data'), DATA);
    shell(
      EXAMPLES_FOLDER,
      `node -e "import('${exampleWith('function backUp')}').then(({ backUp }) => backUp('data', 'data.gz.age', '${recipient}'))"`,
    );
    expectBytes(
      gunzipSync(await decrypt(readFileSync(join(EXAMPLES_FOLDER, 'data.gz.age')), { identities: identity })),
      DATA,
    );
  });

  test('for a Node pipeline restores, and outlives a damaged upload in small pieces', async () => {
    const file = await encrypt(gzipSync(DATA), { recipients: recipient });
    writeFileSync(join(EXAMPLES_FOLDER, 'good'), file);
    writeFileSync(join(EXAMPLES_FOLDER, 'damaged'), withBitFlipped(file, 8 * 500_000));
    const script = `import('${exampleWith('function restore')}').then(async ({ restore }) => {
      const from = (name) => restore(fs.createReadStream(name, { highWaterMark: 1400 }), name + '.out', '${identity}');
      console.log(await from('damaged').catch(({ code }) => code));
      await from('good');
    })`;
    expect(shell(EXAMPLES_FOLDER, `node -e "${script}"`)).toBe('AUTH_FAILED\n');
    expectBytes(readFileSync(join(EXAMPLES_FOLDER, 'good.out')), DATA);
  });
});
