import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { decrypt, encrypt, generateIdentity } from 'snowmelt/age';
import { beforeAll, describe, expect, test } from 'vitest';
import { ROOT } from '../../scripts/lib/shell.js';
import { seeded, withBitFlipped } from '../support/bytes.js';
import { EXAMPLES, EXAMPLES_FOLDER, exampleWith, writeExamples } from '../support/examples.js';
import { expectBytes } from '../support/expect.js';
import { shell } from '../support/install.js';
import { sendRange, serve } from '../support/loopback.js';
import { bundleForBrowser, openInChromium } from '../support/pages.js';

const { identity, recipient } = generateIdentity();
const DATA = seeded(1).bytes(1_000_000);
const FILE = await encrypt(DATA, { recipients: recipient });

beforeAll(writeExamples);

test.each([
  ['Node', '--lib es2023 --types node', true],
  ['a browser', '--lib es2023,dom', false],
])('every example for %s type-checks', (_, libraries, usesNode) => {
  const options = `--ignoreConfig --noEmit --checkJs --strict false --skipLibCheck --module nodenext --target es2022 ${libraries}`;
  const paths = EXAMPLES.filter(({ code }) => /'node:|\/node'/.test(code) === usesNode).map(({ path }) => path);
  expect(shell(ROOT, `npx tsc ${options} ${paths.join(' ')}`)).toBe('');
});

test.each(EXAMPLES.filter(({ printed }) => printed))('$name prints what it says', ({ path, printed }) => {
  expect(shell(EXAMPLES_FOLDER, `node ${path}`).trim()).toBe(printed);
});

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

  test('for an upload sends an age file', async () => {
    const { page, uploads } = await pageWith('function upload');
    await page.evaluate((key) => recipe.upload(file, '/upload', key), recipient);
    expectBytes(await decrypt(uploads[0], { identities: identity }), DATA);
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
      else sendRange(request, response, FILE, { ETag: '"1"' });
    });
    const read = (path) =>
      page.evaluate(
        ([url, key]) => recipe.readRange(url, key, 500_000, 99).then((bytes) => [...bytes], String),
        [origin + path, identity],
      );
    expectBytes(await read('/file'), DATA.subarray(500_000, 500_099));
    expect(await read('/no-head')).toMatch(/SnowmeltError.*Content-Range/);
  });

  test('for a worker returns an age file, or the error', async () => {
    const { page, uploads } = await pageWith('function encryptInWorker', {
      '/worker.js': await bundleForBrowser(exampleWith('onmessage = async')),
    });
    await page.evaluate(
      async () => void (await fetch('/upload', { method: 'PUT', body: await recipe.encryptInWorker(file, 'secret') })),
    );
    expectBytes(await decrypt(uploads[0], { passphrase: 'secret' }), DATA);
    expect(await page.evaluate(() => recipe.encryptInWorker(file, '').catch(String))).toMatch(/passphrase must be/);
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
});
